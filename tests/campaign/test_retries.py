from datetime import timedelta

from django.utils import timezone

from campaign.errors import KeyReused
from campaign.models import Entry, Receipt
from campaign.retries import forget_old_receipts, once
from campaign.undo import undo
from equipment.services.faults import run_fault_tests
from equipment.services.games import end_game
from equipment.services.health import deal_damage
from equipment.services.using import use_item
from rules.errors import Invalid
from tests.cast import reloaded
from tests.scenes import refused


def hit(table, character, amount=3, user=None):
    actor = table.actor(user)
    return once(actor.viewer.user, "key", f"hit {amount}", lambda: deal_damage(actor, character, amount).id)


def test_a_double_click_on_a_wizard_step_rolls_drains_and_logs_once(table):
    plasma = table.item(table.character(), catalogue="plasma-pistol")
    game = table.game()
    use_item(table.actor(), plasma)
    logged = Entry.objects.count()

    for step in (end_game, run_fault_tests):
        answers = [
            once(table.gm, step.__name__, "", lambda s=step: s(table.actor(), game).id) for _ in range(2)
        ]
        assert answers[0] == answers[1]

    assert (reloaded(plasma).power_left, plasma.fault_tests.count()) == (2, 1)
    assert Entry.objects.count() == logged + 2


def test_a_repeat_never_redoes_what_was_undone(table):
    kael = table.character()
    first = hit(table, kael)
    undo(table.actor(), Entry.objects.get(id=first))

    assert (hit(table, kael), reloaded(kael).health) == (first, {})


def test_a_key_cannot_be_used_for_a_different_request(table):
    kael = table.character()
    hit(table, kael, 3)

    with refused(KeyReused):
        hit(table, kael, 4)


def test_a_refusal_does_not_use_up_the_key(table):
    kael = table.character()
    with refused(Invalid):
        hit(table, kael, 10**9)

    hit(table, kael, 3)

    assert reloaded(kael).health == {"injury": 3}


def test_each_user_has_their_own_keys(table):
    kael = table.character(players=[table.player])

    hit(table, kael)
    hit(table, kael, user=table.player)

    assert reloaded(kael).health == {"injury": 6}


def test_receipts_are_forgotten_after_a_month(table):
    for key, days in (("old", 31), ("recent", 29)):
        Receipt.objects.create(user=table.gm, key=key, created_at=timezone.now() - timedelta(days=days))

    forget_old_receipts()

    assert Receipt.objects.get().key == "recent"
