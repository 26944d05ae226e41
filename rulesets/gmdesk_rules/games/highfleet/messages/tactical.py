"""The messages and glyphs that the board, the log and the reports share. Both camps may see all of them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gmdesk_rules.engine.text import Message, say
from gmdesk_rules.engine.views.lines import TextStyle
from gmdesk_rules.engine.views.panes import Shade
from gmdesk_rules.games.highfleet.queries.tactical.board import RETREAT_TURN_COUNT, BoardShip, get_occupied_hexes
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle, BattleMissile, Salvo

SALVO_GLYPH, MISSILE_GLYPH, ON_FIRE_GLYPH, RETREAT_GLYPH, WRECK_GLYPH = "•", "◆", "♨", "⚐", "✕"
REACHABLE_SHADE = Shade("∘", TextStyle.GOOD)

_LINE_GLYPHS = "│╱╱─╲╲"


def get_line_glyph(hour: int) -> str:
    return _LINE_GLYPHS[hour % 6]


def describe_turn(battle: Battle) -> Message:
    return say("Turn {round}: {camp}", round=battle.round, camp=battle.get_camp_names(battle.acting))


def describe_battle(battle: Battle) -> Message:
    return say("Battle at {hex} · {turn}", hex=str(battle.at), turn=describe_turn(battle))


def add_repeat_count(text: Message, repeat_count: int) -> Message:
    return say("×{times}: {text}", times=repeat_count, text=text) if repeat_count > 1 else text


def format_public_name(unit: BoardShip) -> str:
    """Return the board name and class of `unit`. The ship's own name could reveal the existence of others."""
    return f"{unit.name} {unit.vessel.design.name}"


def list_public_names(units: Iterable[BoardShip]) -> list[str]:
    return [format_public_name(unit) for unit in units]


def describe_retreat(unit: BoardShip) -> Message:
    return say("retreating, turn {turn} of {turns}", turn=unit.combatant.retreating, turns=RETREAT_TURN_COUNT)


def describe_projectiles(projectiles: Sequence[Salvo | BattleMissile]) -> Message:
    """Describe one missile, or several salvos that differ only in position."""
    projectile = projectiles[0]
    position_counts = Counter("/".join(map(str, get_occupied_hexes(other))) for other in projectiles)
    flight = say(
        "{weapon} of {ship} at {hex}, flying {speed} at {hour}, damage {damage}",
        weapon=projectile.weapon,
        ship=projectile.shooter,
        hex=" · ".join(position + f" ×{count}" * (count > 1) for position, count in position_counts.items()),
        speed=projectile.speed,
        hour=projectile.hour,
        damage=projectile.damage,
    )
    if isinstance(projectile, Salvo):
        return flight
    return say(
        "{name}, {flight}; target: {target}",
        name=projectile.name,
        flight=flight,
        target=projectile.target or say("none"),
    )
