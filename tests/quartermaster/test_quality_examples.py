"""The manual's two qualities, read from its pages, added, and fired."""

import re
import tomllib
from html import unescape

from rules.dark_heresy import DarkHeresy
from tests.cast import Table
from tests.rules.dark_heresy.attacks.duel import Duel, gun
from tests.servers import CHECKOUT
from tests.visitor import Visitor

# Kael needs 40 or less, and the Ork has no armour and a Toughness bonus of 3.
HIT, SOAKED = 35, 3


def section(page, heading):
    return (CHECKOUT / "docs" / page).read_text("utf-8").split(f"# {heading}\n")[1].split("\n#")[0]


def entered(html, label, text):
    """The name of the box with that label, and what it sends when that is typed or chosen."""
    name = re.search(rf'<label for="id_([^"]+)">{label}</label>', html)[1]
    menu = re.search(rf'<select name="{name}".*?</select>', unescape(html), re.DOTALL)
    return name, re.search(rf'value="([^"]*)">{text}<', menu[0])[1] if menu else text


def test_the_gms_example_adds_two_to_an_aimed_shot(db):
    table, text = Table.lay("dark_heresy"), section("qualities.md", "Writing your own")
    boxes = re.findall(
        r"^\| (.+) \| (.+) \|$", text.split("| Box | Enter |")[1].split("\n\n")[0], re.MULTILINE
    )
    form = Visitor(table.gm).visit("add-quality", table.campaign)

    listing = form.save(dict(entered(form.html, *box) for box in boxes)).onward()

    hurried, aimed = (Duel(gun("stalker"), system=table.campaign.rules).spent() for _ in range(2))
    hurried.attack(HIT, 6)
    aimed.given("Kael", "aiming").attack(HIT, 6)
    assert (hurried.wounds(), aimed.wounds()) == (9 - SOAKED, 11 - SOAKED)
    assert re.search('as you go: "(.+?)"', text)[1] in listing.text


def test_the_developers_example_needs_no_python():
    [example] = re.findall(
        r"```toml\n(.*?)```", section("architecture.md", "Adding a quality to a game"), re.DOTALL
    )

    class WithTheExample(DarkHeresy):
        @classmethod
        def data(cls, name):
            return super().data(name) | (tomllib.loads(example) if name == "qualities/weapons" else {})

    fight, plain = Duel(gun("breaching_4"), system=WithTheExample()).spent(), Duel(gun())

    assert fight.to_hit(range="long") == plain.to_hit(range="long") - 10
    fight.attack(HIT, 6, range="short")
    assert fight.wounds() == 13 - SOAKED
