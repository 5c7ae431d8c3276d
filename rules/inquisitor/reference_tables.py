"""The tables that the reference prints, by the key of their rule."""

from rules.inquisitor.stats import LOCATIONS
from rules.inquisitor.tables import DEEDS, HIT_LOCATIONS, RISKS, Deed, Risk, WeaponMishap
from rules.tables import Table, bands, table


def _risky(deed: Deed) -> str:
    if deed.risky_with:
        return f"with a {deed.risky_with} weapon"
    if deed.safe_with:
        return f"without a {deed.safe_with.replace('_', ' ')}"
    return "always" if deed.risk else ""


def _listed(*parts: object) -> str:
    return "; ".join(str(part) for part in parts if part)


def _failure(risk: Risk) -> str:
    stun = {"round": "the rest of the turn", "1": "1 turn"}.get(risk.stunned, f"{risk.stunned} turns")
    return _listed(
        risk.happens,
        risk.prone and "prone",
        risk.stunned and f"stunned for {stun}",
        risk.yards_per_stun_turn and f"one more for every {risk.yards_per_stun_turn} yards",
        risk.willpower and f"loses {risk.willpower} Willpower",
        risk.results and "rolls a d6",
    )


def _mishap(mishap: WeaponMishap) -> str:
    return _listed(
        f"it {mishap.happens}",
        mishap.destroyed and "it is destroyed",
        mishap.own_damage and "its user takes its damage",
        mishap.damage and f"{mishap.damage} damage to the firing arm",
        mishap.too_hot and f"too hot to touch for {mishap.too_hot} turns",
        mishap.scatters and f"it lands {mishap.scatters} yards away",
    )


def _mishaps(risk: Risk) -> Table:
    return table(
        "When it goes wrong", ("d6", "Result"), bands({_mishap(each): each.up_to for each in risk.results})
    )


TABLES = {
    "action_dice": [
        table(
            "What can be declared",
            ("Action", "Yards", "Risky"),
            ((deed.label, deed.yards or "", _risky(deed)) for deed in DEEDS.values()),
        )
    ],
    "attacks": [
        table(
            "Hit locations",
            ("d100", "Location"),
            ((rolls, LOCATIONS[key]) for rolls, key in bands(HIT_LOCATIONS)),
        )
    ],
    "risky_actions": [
        table("Risks", ("Risk", "On a failure"), ((risk.title, _failure(risk)) for risk in RISKS.values()))
    ],
    "plasma": [_mishaps(RISKS["plasma"])],
    "grenade": [_mishaps(RISKS["grenade"])],
}
