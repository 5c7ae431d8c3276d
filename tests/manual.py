"""Running the manual's examples as they are written."""

import re
import shlex

from tests.servers import CHECKOUT


def example(heading):
    """The first one under this heading of docs/hosting.md."""
    text = (CHECKOUT / "docs/hosting.md").read_text("utf-8")
    return re.search(rf"^#+ {heading}\n.*?```sh\n(.*?)```", text, re.DOTALL | re.MULTILINE)[1]


def checkout_after_make_run(installation):
    """A folder with the command where the Makefile installs it."""
    bin_folder = re.search(r"^BIN := (.+)", (CHECKOUT / "Makefile").read_text(), re.MULTILINE)[1]
    checkout = installation.folder / "checkout"
    write_script(checkout / bin_folder / "quartermaster", f'exec {shlex.join(installation.command)} "$@"')
    return checkout


def write_script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
