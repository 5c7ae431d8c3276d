"""Reading the data files in a game's folder."""

import tomllib
from importlib.resources import files
from typing import Any


def game_data(game: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(f"rules.{game}").joinpath(f"{name}.toml").read_text("utf-8"))
