import pytest


def lasts_through(fight, name, condition):
    """Whose turns it is there for, starting with the present one."""
    turns = []
    while condition in fight.conditions(name) and len(turns) < 9:
        turns.append(fight.turn()[1])
        fight.next_turn()
    return turns


@pytest.mark.parametrize(
    ("duration", "turns"),
    [
        ({"turns": 1}, "Kael Vex"),
        ({"turns": 2}, "Kael Vex Mira Kael Vex"),
        ({"until": "round_ends"}, "Kael Vex Mira"),
        ({"until": "turn_starts"}, "Kael"),
        ({"until": "turn_ends"}, "Kael Vex"),
        ({"until": "turn_starts", "timer": "Mira"}, "Kael Vex"),
        ({"until": "turn_ends", "timer": "Mira"}, "Kael Vex Mira"),
        ({"until": "turn_starts", "timer": "Kael"}, "Kael Vex Mira"),
    ],
    ids=str,
)
def test_a_condition_ends_by_itself_on_time(under_way, duration, turns):
    under_way.afflict("Vex", "hexed", **duration | {"timer": under_way.ids.get(duration.get("timer"))})

    assert lasts_through(under_way, "Vex", "hexed") == turns.split()
    assert "Vex is no longer hexed." in under_way.log(under_way.player)[0]["working"]


def test_undo_brings_back_a_stun_that_ran_out_with_its_old_count(under_way):
    under_way.afflict("Vex", "stunned", turns=1)
    counted, expired = under_way.next_turn(), under_way.next_turn()
    assert under_way.conditions("Vex") == {}

    under_way.undo(expired)
    assert under_way.conditions("Vex") == {"stunned": 0}

    under_way.undo(counted)
    assert under_way.conditions("Vex") == {"stunned": 1}


@pytest.mark.parametrize("until", ["turn_starts", "turn_ends"])
def test_a_condition_still_ends_on_time_when_whoever_times_it_is_removed(under_way, until):
    under_way.next_turn()
    under_way.afflict("Mira", "hexed", until=until, timer=under_way.ids["Kael"])
    under_way.add("First", 20)

    under_way.gm.delete(under_way.place("Kael"))

    assert lasts_through(under_way, "Mira", "hexed") == ["Vex", "Mira", "First"]


def test_a_condition_ends_with_the_round_if_whoever_times_it_is_deleted(under_way):
    under_way.afflict("Kael", "hexed", until="turn_ends", timer=under_way.ids["Vex"])

    under_way.gm.delete(under_way.place("Vex"))
    under_way.gm.delete(under_way.sheet("Vex"))

    assert lasts_through(under_way, "Kael", "hexed") == ["Kael", "Mira"]


def test_a_condition_that_waits_for_a_test_prompts_after_each_turn_until_it_is_passed(fight):
    fight.add("Kael", 1, stats={"wp": 40})
    fight.start()
    fight.afflict("Kael", "pinned", test_stat="wp", test_difficulty=-10)

    # 40 − 10, and +30 since nobody has shot at him.
    for roll, left in ((61, {"pinned": 0}), (60, {})):
        [prompt] = fight.next_turn()["prompts"]
        fight.player.post(f"prompts/{prompt['id']}/answer/", dice=[roll])
        assert fight.conditions("Kael") == left

    assert fight.next_turn()["prompts"] == []


def test_the_test_that_ends_a_condition_is_offered_as_its_remedy(under_way):
    under_way.afflict("Mira", "pinned", test_stat="wp")
    under_way.turns(2)
    actions = under_way.companion.list(f"{under_way.sheet('Mira')}actions/")
    [[remedy]] = [action["suggestions"] for action in actions if action["name"] == "shake_off"]

    under_way.act(under_way.companion, "Mira", "shake_off", dice=[1], **remedy["inputs"])

    assert (remedy["label"], under_way.conditions("Mira")) == (
        "Test Willpower · their last act this turn",
        {},
    )
