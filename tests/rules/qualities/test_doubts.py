import pytest

from rules.errors import Invalid
from rules.qualities.doubts import doubts
from rules.qualities.wording import in_words
from tests.rules.builders import DARK_HERESY, EVERY_GAME, game_name, with_house


def house(**parts):
    lexicon = with_house(DARK_HERESY, {"name": "Odd"} | parts).lexicon
    return lexicon.qualities["odd"], lexicon


def line(target="damage", amount=2, **more):
    return {"lines": [{"target": target, "amount": amount} | more]}


@pytest.mark.parametrize("system", EVERY_GAME, ids=game_name)
def test_every_quality_of_a_game_can_apply_and_be_put_in_words(system):
    lexicon = system.lexicon
    for quality in lexicon.qualities.values():
        assert doubts(quality, lexicon) == {}, quality.key
        assert quality.reminder or in_words(quality, lexicon), quality.key


@pytest.mark.parametrize(
    ("parts", "doubt"),
    [
        (line(when=["melee", "ranged"]), "never all be true"),
        (line(when=["not melee", "not ranged"]), "never all be true"),
        (line(when=["aimed", "not aimed"]), "never all be true"),
        (line(when=["foe_has stuned"]), "no talent, trait or condition called “stuned”"),
        (line(when=["weapon_has tearring"]), "no quality called “tearring”"),
        (line("weight", when=["aimed"]), "cannot ask whether the attack is aimed"),
        (line("hit", operation="multiply"), "only be added to"),
        (line("bs", when=["melee"]), "offer it as a tick box"),
        (line(amount=0), "change nothing"),
        (line(amount={"quantity": "rating"}), "no rating to count from"),
        ({"grants": [{"word": "Odd"}]}, "itself"),
        ({"riders": [{"on": "hit", "test": "t"}]}, "Say what happens"),
        ({"riders": [{"on": "hit", "harm": "fatigue"}]}, "Say how much"),
        ({"riders": [{"on": "hit", "harm": "fatigue", "amount": {"quantity": "margin"}}]}, "no test"),
        ({"sort": "talent", "immune": ["bored"]}, "No rule gives"),
    ],
)
def test_what_could_never_apply_is_pointed_out(parts, doubt):
    [found] = doubts(*house(**parts)).values()

    assert doubt in found


def test_one_possible_choice_in_each_row_is_enough():
    assert doubts(*house(**line(when=["melee or aimed", "ranged", "foe_has stunned"]))) == {}


@pytest.mark.parametrize(
    ("parts", "where"),
    [
        (line("luck"), "lines.0.target"),
        (line(amount="lots"), "lines.0.amount.constant"),
        (line(when=["raining"]), "lines.0.when.0"),
        (line(when=["foe_has"]), "lines.0.when.0"),
        ({"lines": ["+2 damage"]}, "lines.0"),
        ({"lines": line()["lines"] * 13}, "lines"),
        ({"coded": True}, "coded"),
    ],
)
def test_a_malformed_part_is_named(parts, where):
    with pytest.raises(Invalid) as refused:
        house(**parts)

    assert list(refused.value.errors) == [where]


def test_a_quality_is_put_in_words():
    rider = {"on": "wound", "test": "t", "difficulty": -10, "condition": "Stunned", "turns": 1}

    assert in_words(*house(**line(when=["melee", "foe_has prone"]), riders=[rider])) == [
        "+2 damage when it is a melee attack and the foe is prone.",
        "On a wound, the target tests Toughness (modifier −10), or is stunned for 1 turn.",
    ]
