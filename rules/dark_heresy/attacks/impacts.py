"""One hit as it stands before its damage is rolled, with every line that the runner has left ticked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.combat.actions import MORE
from rules.combat.figures import Figure, ticked, worked
from rules.combat.play import Play
from rules.dark_heresy.attacks import blasts
from rules.dark_heresy.attacks.damage_dice import D10, FURY, DamageDice
from rules.dark_heresy.core.heeding import heeds, offer_effects
from rules.dark_heresy.core.pieces import Cover, Piece, shelter_of
from rules.dark_heresy.core.situations import situation_of
from rules.dark_heresy.core.soak import Soak, soak_of
from rules.dark_heresy.core.weapons import is_hurled, is_melee
from rules.dark_heresy.cover import shelter
from rules.dark_heresy.stats import bonus
from rules.dark_heresy.strike import Strike
from rules.dark_heresy.vocabulary import ARMOUR_STRUCK
from rules.fields import Flag, Mark, NewRule, Whole
from rules.modifiers import Term
from rules.notation import Notation
from rules.qualities.quality import Operation
from rules.qualities.situation import Adjustment, Situation, adjusted

EXTRA_DAMAGE = Whole("extra_damage", "Extra damage", low=-99, high=99, group=MORE, help="On each hit.")
EXTRA_DICE = Whole("extra_dice", "Extra damage dice", low=-20, high=20, group=MORE)
EXTRA_PENETRATION = Whole("extra_penetration", "Extra penetration", low=-99, high=99, group=MORE)
EXTRAS = (EXTRA_DAMAGE, EXTRA_DICE, EXTRA_PENETRATION)
DEGREES_FOR_A_DIE = Flag(
    "degrees_for_a_die",
    "Degrees of success can replace a damage die",
    False,
    group="Fighting",
    mark=Mark.SETTING,
    new_rule=NewRule.TICKED,
    help="The lowest damage die of an attack counts as its degrees of success, when that is more.",
)


@dataclass(frozen=True, eq=False)
class Impact:
    strike: Strike
    location: str
    attack: Situation
    defence: Situation
    dice: DamageDice
    penetration: Figure
    soak: Soak

    def past_cover(self, play: Play, damage: int) -> int:
        """It wears the cover down on its way."""
        strike, penetration = self.strike, max(0, self.penetration.value)
        piece = self._piece(play)
        through = shelter.soak(
            play,
            self.defence.bearer,
            self.location,
            damage,
            penetration,
            melee=is_melee(strike.weapon),
            angle=strike.angle,
            attacker=self.attack.bearer,
            wears=not strike.is_blast,
            just_lost=(blasts.worn_by(play.scene, strike, piece.id) or 0) if piece else 0,
        )
        if strike.is_blast:
            self.batter(play, damage)
        return through

    def batter(self, play: Play, damage: int) -> None:
        """A blast strikes each piece once, however many of those in it shelter there."""
        strike, penetration, piece = self.strike, max(0, self.penetration.value), self._piece(play)
        if not piece or blasts.worn_by(play.scene, strike, piece.id) is not None:
            return
        target = self.defence.bearer
        shelter.batter(play, target, damage, penetration, blast=strike.is_blast, angle=strike.angle)
        blasts.note_wear(play, strike, piece.id, int(isinstance(piece, Cover) and self._piece(play) != piece))

    def _piece(self, play: Play) -> Piece | None:
        found = shelter_of(play.scene, self.defence.bearer)
        return found.piece if found else None


def extras_of(play: Play) -> dict[str, int]:
    return {each.key: play[each.key] for each in EXTRAS if play[each.key]}


def degrees_for_a_die(play: Play, strike: Strike) -> int:
    """What the attack's lowest damage die is raised to."""
    return strike.degrees if strike.leads and play.system.settings[DEGREES_FOR_A_DIE.key] else 0


def impacts_of(play: Play, strike: Strike, locations: Sequence[str]) -> list[Impact]:
    """One for each hit. The actor is the attacker."""
    situation, armour = situation_of(play.scene, strike), play.system.armour(play.scene.sheets[strike.target])
    found = {
        each: _impact(play, strike, situation.knowing(**{ARMOUR_STRUCK: armour[each]}), each)
        for each in dict.fromkeys(locations)
    }
    return [found[each] for each in locations]


def dice_of(play: Play, attack: Situation, extras: Mapping[str, int]) -> DamageDice:
    weapon = attack.weapon
    written = Notation.read(weapon.profile.get("damage", "0"))
    count = adjusted(written.count, ticked(play, attack, "damage_dice", against_the_helpless(attack)))
    count = max(0, count + extras.get(EXTRA_DICE.key, 0))
    cap = weapon.profile.get("primitive")
    capped = [Adjustment(f"Primitive ({cap})", cap, Operation.AT_MOST)] if cap else []
    strength = bonus(attack.bearer, "s") if is_melee(weapon) or is_hurled(weapon) else 0
    vengeful = attack.lexicon.of_gear(weapon).rating("vengeful")
    return DamageDice(
        count,
        written.sides if written.count else D10,
        tears=bool(count) and heeds(play, attack, "tearing"),
        calm=max(0, adjusted(0, ticked(play, attack, "extra_dice_without_fury"))),
        fury_from=vengeful if vengeful and heeds(play, attack, "vengeful") else FURY,
        each_die=tuple(ticked(play, attack, "each_die", capped)),
        bonuses=(Term("for the weapon", written.bonus), Term("Strength bonus", strength)),
        lines=tuple(each for each in ticked(play, attack, "damage") if not each.secret),
        by_hand=extras.get(EXTRA_DAMAGE.key, 0),
    )


def _impact(play: Play, strike: Strike, attack: Situation, location: str) -> Impact:
    dice, defence = dice_of(play, attack, strike.extras), attack.for_foe()
    pierces = worked(
        strike.penetration, (each for each in ticked(play, attack, "penetration") if not each.secret)
    )
    if by_hand := strike.extras.get(EXTRA_PENETRATION.key):
        pierces = replace(pierces, terms=(*pierces.terms, Term("by hand", by_hand)))
    soak = soak_of(play, defence, location, max(0, pierces.value), attack)
    # Their boxes have to be on the form before the roll.
    ticked(play, attack, "critical_dealt")
    ticked(play, defence, "critical_taken")
    offer_effects(play, attack)
    return Impact(strike, location, attack, defence, dice, pierces, soak)


def against_the_helpless(attack: Situation) -> Iterator[Adjustment]:
    if attack.foe and is_melee(attack.weapon) and attack.foe.has_condition("helpless", "unconscious"):
        yield Adjustment("Helpless target", 2, Operation.MULTIPLY)
