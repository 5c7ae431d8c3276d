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
        ({"immune": ["stunned"]}, "A weapon protects nobody"),
        (line(when=["foe_has tearing"]), "belongs to a weapon"),
        (line(when=["weapon_has daemonic"]), "belongs to a character"),
        (line(when=["weapon_has twin-linked", "not weapon_has twinlinked"]), "never all be true"),
        ({"sort": "talent"} | line(when=["not bearer_has odd"]), "never be true"),
        (line("soak", when=["switched_on"]), "has no form"),
        (line("to_be_hit", offered="in fog"), "has no form"),
        (line(amount={"constant": 1, "factor": 3}), "what is multiplied"),
        ({"grants": [{"word": "tearing"}, {"word": "tearing", "removes": True}]}, "taking away wins"),
        ({"grants": [{"word": "expanded magazine", "when": ["aimed"]}]}, "changes only the sheet"),
        ({"riders": [{"on": "hit", "harm": "fatigue", "amount": -1}]}, "above 0"),
        ({"riders": [{"on": "hit", "condition": "prone", "turns": 0}]}, "at least 1 turn"),
        ({"riders": [{"on": "hit", "condition": "prone", "heals": True}]}, "what it heals"),
        ({"usual_rating": 2}, "rating in its brackets"),
        ({"reminds": ["attack"]}, "Write the reminder"),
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


@pytest.mark.parametrize(
    ("parts", "sentence"),
    [
        (line(amount={"quantity": "rating", "factor": -1}), "Takes its rating off damage."),
        (line("hit", {"quantity": "rating", "factor": 5}), "Adds 5 × its rating to the chance to hit."),
        (
            line(amount={"quantity": "s_bonus", "halved": True}),
            "Adds half of its bearer’s Strength bonus to damage.",
        ),
        (line("weight", {"constant": 1, "halved": True}, operation="multiply"), "Halves weight."),
        (line(operation="at_least"), "Makes damage at least 2."),
        (line(when=["point_blank or short_range"]), "+2 damage when it is at point blank or at short range."),
        (line(when=["not foe_has prone"]), "+2 damage when the foe is not prone."),
        (line(when=["foe_has daemonic"]), "+2 damage when the foe has Daemonic."),
        (line("bs", 10, offered="in the rain"), "+10 Ballistic Skill, if “in the rain” is ticked."),
        ({"riders": [{"on": "hit", "condition": "blood loss"}]}, "On a hit, the target suffers blood loss."),
        (
            {
                "riders": [
                    {"on": "turn_starts", "harm": "fatigue", "dice": "1d5", "amount": -1, "heals": True}
                ]
            },
            "As their turn starts, its bearer recovers 1d5−1 fatigue.",
        ),
    ],
)
def test_each_shape_of_part_has_a_sentence_of_its_own(parts, sentence):
    assert in_words(*house(**parts)) == [sentence]
