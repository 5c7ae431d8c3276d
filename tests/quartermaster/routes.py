"""Who may use each route. A new route, or a new method on an old one, needs a line here.

`{kael}` and the like are rows of the world in `world.py`. What follows the access rule is the request's
body, which must be good enough to succeed. Unless `when` moves things on, the game is in maintenance, and
an encounter is half fought, with Kael acting.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.cast import PASSWORD
from tests.quartermaster.world import (
    after_the_fight,
    between_games,
    once_deleted,
    playing,
    ready_for_the_next_turn,
)

OK = "gets through"
LOGIN = "is sent to log in"  # A redirect from a page, and a 401 from the API.


class Access(NamedTuple):
    anonymous: str | int
    outsider: str | int
    rival: str | int
    companion: str | int
    player: str | int
    gm: str | int


# fmt: off
#                 anonymous outsider rival companion player gm
ANYONE =   Access(OK,       OK,      OK,   OK,       OK,    OK)
USERS =    Access(LOGIN,    OK,      OK,   OK,       OK,    OK)
MEMBERS =  Access(LOGIN,    404,     OK,   OK,       OK,    OK)
SIDE =     Access(LOGIN,    404,     403,  OK,       OK,    OK)
PLAYER =   Access(LOGIN,    404,     403,  403,      OK,    OK)
GM =       Access(LOGIN,    404,     403,  403,      403,   OK)
UNSEEN =   Access(LOGIN,    404,     404,  404,      404,   OK)
OWNER =    Access(LOGIN,    404,     404,  404,      OK,    404)
ADMIN =    Access(LOGIN,    403,     403,  403,      403,   403)
NOBODY =   Access(404,      404,     404,  404,      404,   404)
# fmt: on
NEEDS_A_FILE = Access(LOGIN, 400, 400, 400, 400, 400)
# The world's game has no pools, which only the GM gets far enough to learn.
NO_SUCH_POOL = GM._replace(gm=400)
# Nor is its fight still being prepared.
ALREADY_STARTED = GM._replace(gm=409)
# Nor has it money or requisition.
NO_MARKET_PAGE, NO_MARKET = PLAYER._replace(player=404, gm=404), PLAYER._replace(player=409, gm=409)
# Nor do its sheets list powers.
NO_POWERS = PLAYER._replace(player=404, gm=404)


def unknown_to_rivals(access):
    return access._replace(rival=404)


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    access: Access
    body: dict = field(default_factory=dict)
    when: Callable | None = None

    def __str__(self):
        return f"{self.method} {self.path}"

    @property
    def is_api(self):
        return self.path.startswith("/api/")


def page(methods, path, access, /, when=None, **body):
    return [Route(method, path, access, {} if method == "GET" else body, when) for method in methods.split()]


def api(methods, path, access, /, **rest):
    return page(methods, f"/api/v1{path}", access, **rest)


CHARACTER = {"name": "Ada", "side": "{party}", "maintenance_skill": "skilled", "status": "active"}
GAME = {"name": "The docks", "played_on": "2025-03-01"}
SETTINGS = {"name": "Renamed", "settings.power_drain": "when_used", "settings.skilled_attempts": "one"}
SMALLEST_ARCHIVE = {
    "format": "quartermaster-campaign",
    "format_version": 1,
    "campaign": {"name": "Imported", "system": "inquisitor"},
    "sides": [{"id": "@sides/0", "name": "The party", "is_party": True}],
}

TABLE = [
    # Accounts
    page("GET", "/healthz", ANYONE),
    page("GET POST", "/setup/", ANYONE),
    page("GET POST", "/login/", ANYONE),
    page("POST", "/logout/", ANYONE),
    page("GET POST", "/join/{code}/", ANYONE),
    page("GET POST", "/reset/{reset}/", ANYONE),
    page("GET", "/account/", USERS),
    page("GET POST", "/account/password/", USERS),
    page("GET POST", "/account/tokens/", USERS, name="Script"),
    page("POST", "/account/tokens/{token}/revoke/", OWNER),
    page("POST", "/users/{user}/reset-link/", GM._replace(outsider=403)),
    api("GET", "/me/", USERS),
    api("POST", "/me/password/", USERS, old_password=PASSWORD, new_password="another long password"),
    api("GET", "/users/", ADMIN),
    api("POST", "/reset-link/", GM._replace(outsider=403), user="player"),
    api("POST", "/demo/", USERS),
    api("GET POST", "/tokens/", USERS, name="Script"),
    api("DELETE", "/tokens/{token}/", OWNER),
    api("GET", "/systems/", USERS),
    api("GET", "/schema/", ANYONE),
    api("GET", "/docs/", ANYONE),
    api("GET POST", "/no-such-route/", NOBODY),
    # Campaigns and sides
    page("GET", "/", USERS),
    page("GET POST", "/campaigns/new/", USERS, name="Another", system="inquisitor"),
    page("POST", "/demo/", USERS),
    page("GET", "/campaigns/{campaign}/", MEMBERS),
    page("GET POST", "/campaigns/{campaign}/edit/", GM, **SETTINGS),
    page("GET POST", "/campaigns/{campaign}/sides/new/", GM, name="Cultists"),
    page("GET POST", "/sides/{party}/edit/", GM, name="Acolytes"),
    page("POST", "/sides/{empty_side}/delete/", UNSEEN),
    api("GET POST", "/campaigns/", USERS, name="Another", system="inquisitor"),
    api("GET", "/campaigns/{campaign}/", MEMBERS),
    api("PATCH", "/campaigns/{campaign}/", GM, name="Renamed"),
    api("GET", "/campaigns/{campaign}/sides/", MEMBERS),
    api("POST", "/campaigns/{campaign}/sides/", GM, name="Cultists"),
    api("GET", "/sides/{party}/", MEMBERS),
    api("PATCH", "/sides/{party}/", GM, name="Acolytes"),
    api("DELETE", "/sides/{empty_side}/", UNSEEN),
    page("GET", "/campaigns/import/", USERS),
    page("POST", "/campaigns/import/", NEEDS_A_FILE),
    api("POST", "/campaigns/import/", USERS, **SMALLEST_ARCHIVE),
    api("GET", "/campaigns/{campaign}/export/", GM),
    api("GET", "/characters/{kael}/export/", PLAYER),
    # Deleting a campaign
    page("GET POST", "/campaigns/{campaign}/delete/", GM),
    page("POST", "/deleted-campaigns/{campaign}/take-back/", UNSEEN, when=once_deleted),
    api("DELETE", "/campaigns/{campaign}/", GM),
    api("GET", "/deleted-campaigns/", USERS, when=once_deleted),
    api("POST", "/deleted-campaigns/{campaign}/take-back/", UNSEEN, when=once_deleted),
    # Members and invitations
    page("POST", "/former-players/{former_player}/invite/", GM),
    page("POST", "/former-players/{former_player}/forget/", GM),
    api("GET", "/campaigns/{campaign}/former-players/", GM),
    api("DELETE", "/former-players/{former_player}/", GM),
    page("GET", "/campaigns/{campaign}/group/", MEMBERS),
    page("GET POST", "/campaigns/{campaign}/invite/", GM, role="player", side="{party}", days=7),
    page("GET", "/invitations/{invitation}/", GM),
    page("POST", "/invitations/{invitation}/revoke/", GM),
    page("GET POST", "/members/{member}/edit/", GM, role="gm", side="{party}"),
    page("GET POST", "/members/{member}/remove/", PLAYER),
    api("GET", "/campaigns/{campaign}/members/", MEMBERS),
    api("GET", "/members/{member}/", MEMBERS),
    api("PATCH", "/members/{member}/", GM, role="gm"),
    api("DELETE", "/members/{member}/", PLAYER),
    api("GET POST", "/campaigns/{campaign}/invitations/", GM),
    api("DELETE", "/invitations/{code}/", GM),
    api("POST", "/invitations/{code}/accept/", USERS),
    # Bots
    page("GET POST", "/campaigns/{campaign}/bots/new/", GM, name="Herald"),
    page("POST", "/bots/{bot}/revoke/", UNSEEN),
    api("GET POST", "/campaigns/{campaign}/bots/", GM, name="Herald"),
    api("DELETE", "/bots/{bot}/", UNSEEN),
    # The rules reference
    page("GET", "/campaigns/{campaign}/rules/", MEMBERS),
    page("GET", "/campaigns/{campaign}/rules/fault_tests/", MEMBERS),
    api("GET", "/campaigns/{campaign}/rules/", MEMBERS),
    # The log
    page("GET", "/campaigns/{campaign}/log/", MEMBERS),
    page("GET", "/characters/{kael}/record/", MEMBERS),
    page("POST", "/log/{entry}/undo/", unknown_to_rivals(PLAYER)),
    api("GET POST", "/campaigns/{campaign}/log/", MEMBERS, text="Well met."),
    api("GET", "/campaigns/{campaign}/events/", MEMBERS),
    api("GET", "/characters/{kael}/record/", SIDE),
    api("GET", "/items/{pistol}/record/", SIDE),
    api("GET", "/log/{entry}/", unknown_to_rivals(SIDE)),
    api("POST", "/log/{entry}/undo/", unknown_to_rivals(PLAYER)),
    api("GET", "/log/{entry}/undo-preview/", unknown_to_rivals(SIDE)),
    api("POST", "/log/{entry}/undo-with-dependents/", unknown_to_rivals(PLAYER)),
    api("POST", "/log/{entry}/undo-back-to/", unknown_to_rivals(GM)),
    # Characters
    page("GET POST", "/campaigns/{campaign}/characters/new/", MEMBERS, **CHARACTER),
    page("GET", "/characters/{kael}/", MEMBERS),
    page("GET POST", "/characters/{kael}/edit/", PLAYER, **CHARACTER),
    page("GET POST", "/characters/{kael}/status/", GM, status="dead"),
    page("POST", "/characters/{kael}/hide/", GM),
    page("POST", "/characters/{kael}/reveal/", GM),
    page("POST", "/characters/{kael}/copy/", GM),
    page("POST", "/characters/{kael}/delete/", GM, when=after_the_fight),
    page("POST", "/characters/{unclaimed}/claim/", SIDE),
    page("GET POST", "/characters/{kael}/adjust/experience/", PLAYER, amount=5),
    page("GET POST", "/characters/{kael}/damage/injury/", PLAYER, amount=5),
    page("GET POST", "/characters/{kael}/talents/new/", PLAYER, name="Deadeye"),
    page("GET POST", "/characters/{kael}/powers/", NO_POWERS, power="smite"),
    page("GET POST", "/characters/{kael}/powers/new/", NO_POWERS, name="Hex"),
    page("GET POST", "/talents/{talent}/edit/", PLAYER, name="Deadeye"),
    page("POST", "/talents/{talent}/remove/", PLAYER),
    page("GET POST", "/characters/{kael}/conditions/new/", PLAYER, name="prone"),
    page("POST", "/conditions/{condition}/end/", PLAYER),
    api("GET POST", "/campaigns/{campaign}/characters/", MEMBERS, name="Ada"),
    api("GET", "/characters/{kael}/", MEMBERS),
    api("PATCH", "/characters/{kael}/", PLAYER, name="Ada"),
    api("DELETE", "/characters/{kael}/", GM, when=after_the_fight),
    api("POST", "/characters/{kael}/copy/", GM),
    api("POST", "/characters/{unclaimed}/claim/", SIDE),
    api("POST", "/characters/{kael}/adjust/", PLAYER, counter="experience", amount=5),
    api("POST", "/characters/{kael}/damage/", PLAYER, amount=5),
    api("GET", "/characters/{kael}/talents/", SIDE),
    api("POST", "/characters/{kael}/talents/", PLAYER, name="Deadeye"),
    api("GET", "/talents/{talent}/", SIDE),
    api("PATCH DELETE", "/talents/{talent}/", PLAYER, name="Deadeye"),
    api("GET", "/characters/{kael}/conditions/", SIDE),
    api("POST", "/characters/{kael}/conditions/", PLAYER, name="prone"),
    api("GET", "/conditions/{condition}/", SIDE),
    api("DELETE", "/conditions/{condition}/", PLAYER),
    # The armoury
    page("GET", "/campaigns/{campaign}/armoury/", MEMBERS),
    page("GET POST", "/campaigns/{campaign}/armoury/new/", GM, name="Lho stick", kind="other"),
    page("GET", "/catalogue/{knife}/grant/", MEMBERS),
    page("POST", "/catalogue/{knife}/grant/", PLAYER._replace(rival=400, companion=400), holder="{kael}"),
    page("GET POST", "/characters/{kael}/buy/{knife}/", NO_MARKET_PAGE),
    page("GET POST", "/characters/{kael}/requisition/{knife}/", NO_MARKET_PAGE),
    api("POST", "/characters/{kael}/buy/", NO_MARKET, catalogue="knife"),
    api("POST", "/characters/{kael}/requisition/", NO_MARKET, catalogue="knife"),
    api("GET", "/characters/{kael}/requisition/odds/?catalogue=knife", NO_MARKET),
    page("GET POST", "/catalogue/{knife}/edit/", GM, name="Dirk", kind="weapon"),
    page("POST", "/catalogue/{knife}/delete/", GM),
    api("GET", "/campaigns/{campaign}/catalogue/", MEMBERS),
    api("POST", "/campaigns/{campaign}/catalogue/", GM, name="Lho stick"),
    page("GET", "/campaigns/{campaign}/spreadsheets/", MEMBERS),
    page("POST", "/campaigns/{campaign}/spreadsheets/import/", GM, sheet="catalogue", pasted="Name\nLho"),
    api("POST", "/campaigns/{campaign}/catalogue/import/", GM, file="Name\nLho stick"),
    api("POST", "/campaigns/{campaign}/characters/import/", GM, file="Name\nAda"),
    api("POST", "/campaigns/{campaign}/items/import/", GM, file="Holder,Name\nStash,Lho stick"),
    *(
        api("GET", f"/campaigns/{{campaign}}/{sheet}/{download}/", MEMBERS)
        for sheet in ("catalogue", "characters", "items")
        for download in ("export", "template")
    ),
    api("GET", "/catalogue/{knife}/", MEMBERS),
    api("PATCH DELETE", "/catalogue/{knife}/", GM, name="Dirk"),
    # Gear
    page("GET POST", "/characters/{kael}/items/new/", PLAYER, name="Key", kind="other", state="working"),
    page("GET", "/sides/{party}/", SIDE),
    page("GET POST", "/sides/{party}/items/new/", SIDE, name="Key", kind="other", state="working"),
    page("GET", "/items/{pistol}/", SIDE),
    page("GET", "/items/{pistol}/menu/", SIDE),
    page("GET POST", "/items/{pistol}/edit/", PLAYER, name="Old Faithful", kind="weapon", state="working"),
    page("POST", "/items/{pistol}/equip/", PLAYER),
    page("POST", "/items/{pistol}/unequip/", PLAYER),
    page("GET POST", "/items/{pistol}/stow/", PLAYER),
    page("GET POST", "/items/{pistol}/give/", PLAYER, to="{unclaimed}"),
    page("POST", "/items/{pistol}/use/", PLAYER),
    page("GET POST", "/items/{pistol}/spend/", PLAYER, amount=1),
    page("POST", "/items/{pistol}/reload/", PLAYER),
    page("GET POST", "/items/{ammunition}/count/", PLAYER, amount=1),
    page("POST", "/items/{pistol}/discard/", PLAYER),
    api("GET", "/campaigns/{campaign}/items/", MEMBERS),
    api("GET", "/characters/{kael}/items/", SIDE),
    api("POST", "/characters/{kael}/items/", PLAYER, name="Key"),
    api("GET POST", "/sides/{party}/items/", SIDE, name="Key"),
    api("GET", "/items/{pistol}/", SIDE),
    api("PATCH DELETE", "/items/{pistol}/", PLAYER, name="Old Faithful"),
    api("POST", "/items/{pistol}/give/", PLAYER, character="{unclaimed}"),
    api("POST", "/items/{pistol}/use/", PLAYER),
    api("POST", "/items/{pistol}/spend/", PLAYER),
    api("POST", "/items/{pistol}/reload/", PLAYER),
    api("POST", "/items/{ammunition}/count/", PLAYER, amount=1),
    api("POST", "/campaigns/{campaign}/tick-used/", PLAYER._replace(rival=400), used=["{broken}"]),
    # Faults, power and repairs
    page("GET", "/campaigns/{campaign}/workshop/", MEMBERS),
    page("POST", "/items/{pistol}/fault-test/", PLAYER, call="50"),
    page("POST", "/games/{game}/fault-tests/", MEMBERS, roll="app"),
    page("GET POST", "/items/{jammed}/settle/", GM, verdict="cleared"),
    page("GET", "/items/{pistol}/recharge/", SIDE),
    page("POST", "/items/{pistol}/recharge/", PLAYER, by="{kael}"),
    page("GET", "/items/{broken}/repair/", SIDE),
    page("POST", "/items/{broken}/repair/", PLAYER, by="{kael}", call="50"),
    page("GET POST", "/items/{broken}/ruling/", GM, character="{kael}", knows="true"),
    page("POST", "/sides/{party}/service/", GM),
    api("POST", "/items/{pistol}/fault-test/", PLAYER),
    api("POST", "/games/{game}/fault-tests/", MEMBERS),
    api("POST", "/items/{jammed}/settle/", GM, verdict="cleared"),
    api("POST", "/items/{pistol}/recharge/", PLAYER, source="improvised", by="{kael}"),
    api("GET", "/items/{broken}/repair-options/?everyone=true", SIDE),
    api("POST", "/items/{broken}/repair/", PLAYER, by="{kael}"),
    api("POST", "/items/{broken}/ruling/", GM, character="{kael}", knows=True),
    api("POST", "/sides/{party}/service/", GM),
    page("GET POST", "/campaigns/{campaign}/at-base/", GM, side="{party}"),
    api("POST", "/sides/{party}/return-to-base/", GM),
    page("GET", "/results/{result}/correct/", unknown_to_rivals(SIDE)),
    page("POST", "/results/{result}/correct/", unknown_to_rivals(GM), call="2"),
    page("POST", "/results/{result}/take-back/", unknown_to_rivals(GM)),
    page("POST", "/results/{result}/let-stand/", unknown_to_rivals(GM)),
    api("GET", "/games/{game}/results/", MEMBERS),
    api("GET", "/games/{game}/earlier-rolls/", GM),
    api("POST", "/results/{result}/correct/", unknown_to_rivals(GM), dice=[2]),
    api("POST", "/results/{result}/take-back/", unknown_to_rivals(GM)),
    api("POST", "/results/{result}/let-stand/", unknown_to_rivals(GM)),
    api("POST", "/campaigns/{campaign}/recover/", GM, recoveries=[]),
    page("GET", "/sides/{party}/forecast/", SIDE),
    page("GET", "/characters/{kael}/forecast/", SIDE),
    api("GET", "/campaigns/{campaign}/forecast/", MEMBERS),
    # Games and the wizard
    page("GET", "/campaigns/{campaign}/games/", MEMBERS),
    page("GET POST", "/campaigns/{campaign}/games/start/", GM, when=between_games, **GAME),
    page("POST", "/campaigns/{campaign}/games/record/", GM, when=between_games),
    page("GET", "/games/{game}/", MEMBERS),
    page("GET POST", "/games/{game}/edit/", GM, **GAME),
    page("POST", "/games/{game}/at-base/", GM),
    page("GET", "/games/{game}/wizard/", MEMBERS),
    page("GET POST", "/games/{game}/wizard/circumstances/", GM, **GAME),
    page("GET", "/games/{game}/wizard/casualties/", GM),
    page("GET", "/games/{game}/wizard/used/", MEMBERS),
    page("POST", "/games/{game}/wizard/used/", MEMBERS._replace(rival=400, companion=400), used=["{broken}"]),
    page("GET", "/games/{game}/wizard/faults/", MEMBERS),
    page("GET", "/games/{game}/wizard/power/", MEMBERS),
    page("GET", "/games/{game}/wizard/repairs/", MEMBERS),
    page("GET POST", "/games/{game}/wizard/recovery/", GM),
    page("GET", "/games/{game}/wizard/report/", MEMBERS),
    page("POST", "/games/{game}/wizard/report/", GM, override=1),
    api("GET", "/campaigns/{campaign}/games/", MEMBERS),
    api("POST", "/campaigns/{campaign}/games/", GM, when=between_games),
    api("GET", "/games/{game}/", MEMBERS),
    api("PATCH", "/games/{game}/", GM, **GAME),
    api("POST", "/games/{game}/end/", GM, when=playing),
    api("POST", "/games/{game}/circumstances/", GM, recharge=True),
    api("POST", "/games/{game}/close/", GM, override=True),
    api("POST", "/games/{game}/return-to-base/", GM),
    api("GET", "/games/{game}/report/", MEMBERS),
    # Print
    page("GET", "/characters/{kael}/card/", SIDE),
    page("GET", "/sides/{party}/cards/", SIDE),
    page("GET", "/campaigns/{campaign}/cards/", MEMBERS),
    page("GET", "/campaigns/{campaign}/worksheet/", MEMBERS),
    page("GET", "/campaigns/{campaign}/worksheet/?view=mine", MEMBERS),
    page("GET", "/games/{game}/print/", MEMBERS),
    page("GET", "/games/{game}/print/?view={party}", unknown_to_rivals(MEMBERS)),
    page("GET", "/games/{game}/markdown/", MEMBERS),
    page("GET", "/games/{game}/markdown/?view={party}", unknown_to_rivals(MEMBERS)),
    api("GET", "/games/{game}/report/?view={party}", unknown_to_rivals(MEMBERS)),
    # Encounters
    page("GET", "/campaigns/{campaign}/fight/", MEMBERS),
    page("GET", "/campaigns/{campaign}/encounters/", MEMBERS),
    page("GET POST", "/campaigns/{campaign}/encounters/new/", GM),
    page("GET", "/encounters/{encounter}/", MEMBERS),
    page("GET", "/encounters/{prepared}/", UNSEEN),
    page("GET", "/encounters/{encounter}/table/", MEMBERS),
    page("GET", "/encounters/{encounter}/table/?as={member}", GM),
    page("GET", "/encounters/{prepared}/table/", UNSEEN),
    page("GET POST", "/encounters/{encounter}/edit/", GM, name="The pier"),
    page("POST", "/encounters/{encounter}/delete/", GM, when=after_the_fight),
    page("POST", "/encounters/{prepared}/start/", UNSEEN, when=playing),
    page("POST", "/encounters/{encounter}/next-turn/", PLAYER, when=ready_for_the_next_turn),
    page("POST", "/encounters/{encounter}/end/", GM, when=ready_for_the_next_turn),
    page("POST", "/encounters/{encounter}/pools/glory/", NO_SUCH_POOL, amount=1),
    api("GET", "/campaigns/{campaign}/encounters/", MEMBERS),
    api("POST", "/campaigns/{campaign}/encounters/", GM),
    api("GET", "/encounters/{encounter}/", MEMBERS),
    api("GET", "/encounters/{prepared}/", UNSEEN),
    api("GET", "/encounters/{encounter}/table/", MEMBERS),
    api("GET", "/encounters/{encounter}/table/?member={member}", GM),
    api("GET", "/encounters/{prepared}/table/", UNSEEN),
    api("PATCH", "/encounters/{encounter}/", GM, name="The pier"),
    api("DELETE", "/encounters/{encounter}/", GM, when=after_the_fight),
    api("POST", "/encounters/{prepared}/start/", UNSEEN, when=playing),
    api("POST", "/encounters/{encounter}/next-turn/", PLAYER, when=ready_for_the_next_turn),
    api("POST", "/encounters/{encounter}/end/", GM),
    api("POST", "/encounters/{encounter}/pool/", NO_SUCH_POOL, pool="glory", amount=1),
    # Combatants
    page("GET POST", "/encounters/{encounter}/add/", GM, when=playing, enemy="{unclaimed}", copies=1),
    page("GET POST", "/encounters/{encounter}/add-character/", GM, when=playing, character="{unclaimed}"),
    page("GET POST", "/encounters/{encounter}/add-side/", GM, when=playing, side="{party}"),
    page("GET", "/combatants/{combatant}/menu/", PLAYER),
    page("GET POST", "/combatants/{combatant}/initiative/", GM, initiative=-9),
    page("POST", "/combatants/{combatant}/move/", GM, position=1),
    page("POST", "/combatants/{combatant}/remove/", GM, when=ready_for_the_next_turn),
    page("POST", "/combatants/{combatant}/reveal/", ALREADY_STARTED),
    api("GET", "/encounters/{encounter}/combatants/", MEMBERS),
    api("GET", "/encounters/{prepared}/combatants/", UNSEEN),
    api("POST", "/encounters/{encounter}/combatants/", GM, when=playing, character="{unclaimed}"),
    api("POST", "/encounters/{encounter}/add-side/", GM, when=playing, side="{party}"),
    api("POST", "/encounters/{encounter}/add-enemies/", GM, when=playing, character="{kael}"),
    api("GET", "/campaigns/{campaign}/enemies/", GM),
    api("GET", "/combatants/{combatant}/", MEMBERS),
    api("PATCH DELETE", "/combatants/{combatant}/", GM, position=1),
    # Actions and prompts
    page("GET", "/characters/{kael}/actions/", PLAYER),
    page("GET POST", "/characters/{kael}/actions/test/", PLAYER, stat="ws", call="50", send=1),
    page("GET POST", "/prompts/{prompt}/", unknown_to_rivals(PLAYER), call="50", send=1),
    page("POST", "/prompts/{prompt}/dismiss/", unknown_to_rivals(GM)),
    api("GET", "/characters/{kael}/actions/", SIDE),
    api("POST", "/characters/{kael}/actions/test/", PLAYER, stat="ws"),
    api("POST", "/characters/{kael}/actions/test/odds/", PLAYER, stat="ws"),
    api("GET", "/campaigns/{campaign}/prompts/", MEMBERS),
    api("GET", "/prompts/{prompt}/", unknown_to_rivals(SIDE)),
    api("POST", "/prompts/{prompt}/answer/", unknown_to_rivals(PLAYER)),
    api("POST", "/prompts/{prompt}/odds/", unknown_to_rivals(PLAYER)),
    api("POST", "/prompts/{prompt}/dismiss/", unknown_to_rivals(GM)),
]
ROUTES = [route for line in TABLE for route in line]
