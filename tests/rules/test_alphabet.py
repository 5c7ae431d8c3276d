import pytest

from rules.alphabet import alphabetical, finder

FOUND = [
    ("él", "Élodie"),
    ("EL", "E\u0301lodie"),
    ("jager", "Jäger"),
    ("jäger", "Jager"),
    ("Saint’s", "Saint's Blade"),
    ("saint's", "Saint’s Blade"),
    ("bjorn", "BJØRN"),
    ("łuk", "Lukasz"),
    ("luk", "Łukasz"),
    ("strasse", "Straße"),
    ("ИВ", "Иван"),
    ("петр", "Пётр"),
    ("οδυσ", "Οδυσσέας"),
    ("剑", "链锯剑"),
    ("ｶﾀﾅ", "カタナ"),
    ("한", "한국"),
]
NOT_FOUND = [("jaguar", "Jäger"), ("安", "Lantern"), ("剑", "建筑"), ("ван", "Vanguard"), ("ー", "Axe")]


@pytest.mark.parametrize(("typed", "name"), [*FOUND, ("ivan", "Иван"), ("jian", "链锯剑")])
def test_a_name_is_found_however_it_is_typed(typed, name):
    assert finder(typed)(name)


@pytest.mark.parametrize(("typed", "name"), NOT_FOUND)
def test_a_name_that_only_sounds_alike_is_not_found(typed, name):
    assert not finder(typed)(name)


def test_names_sort_as_in_a_dictionary():
    names = ["Axe", "bolas", "Epee", "Épée", "Łuk", "Maul", "Øks", "Whip"]
    backwards = names[::-1]

    assert sorted(backwards, key=alphabetical) == names
