"""Compartments (OV-32) and engines (OV-33)."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import floor

from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.rules import scale, sheet
from gmdesk_rules.games.overlords.state.abilities import Stat
from gmdesk_rules.games.overlords.state.ships import Compartment, CompartmentPurpose

UNDER_ATTACK_PENALTY = 8
"""Added to the difficulty of seizing a compartment while the fighter is attacked."""

_ENGINE_FACTOR = 4
_POWER_STATS = tuple(sheet.POWER_STAT_BY_LAYER.values())

REQUIRED_STAT_OPTIONS = {
    CompartmentPurpose.ENGINE: (Stat.MOBILITY,),
    CompartmentPurpose.BAY: _POWER_STATS,
    CompartmentPurpose.REACTOR: (Stat.CAPACITY,),
    CompartmentPurpose.DAMPER: (Stat.WILL,),
}


def list_applicable_stats(purpose: CompartmentPurpose) -> tuple[Stat, ...]:
    """Return the stats that have an effect in a compartment with `purpose`."""
    specific_stats = _POWER_STATS if purpose is CompartmentPurpose.CORRIDOR else REQUIRED_STAT_OPTIONS.get(purpose, ())
    return (Stat.TOUGHNESS, Stat.COMPLEXITY, *specific_stats)


def compute_price(compartment: Compartment) -> Fraction:
    """Return the price in souls. Size multiplies everything but Complexity."""
    quality = Fraction(0) if compartment.quality is None else scale.compute_price(compartment.quality)
    prices = {stat: scale.compute_price(modifier) for stat, modifier in compartment.stats.items()}
    complexity_price = prices.pop(Stat.COMPLEXITY, 0)
    return sum(prices.values(), quality) * compartment.size + complexity_price


def compute_hit_points(compartment: Compartment) -> int:
    multiplier = 2 if compartment.purpose is CompartmentPurpose.STRUCTURE else 1
    return sheet.compute_scaled_value(compartment.stats.get(Stat.TOUGHNESS, 0), compartment.size * multiplier)


def compute_threshold(compartment: Compartment) -> int:
    return sheet.compute_threshold(compartment.stats.get(Stat.TOUGHNESS, 0))


def is_breached(remaining_points: int, max_points: int) -> bool:
    return 2 * remaining_points <= max_points


def compute_mana(reactor: Compartment) -> int:
    return floor(scale.compute_price(reactor.stats.get(Stat.CAPACITY, 0)) * reactor.size)


def limit_skill_by_bridge(skill: int, bridge: Compartment) -> int:
    """Return `skill`, with its excess over the quality of `bridge` halved."""
    quality = bridge.quality or 0
    return min(skill, quality + (skill - quality) // 2)


def compute_speed(engines: Sequence[Compartment], ship_size: Fraction) -> int:
    if not engines:
        return 0
    values = [scale.compute_value(engine.stats.get(Stat.MOBILITY, 0)) for engine in engines]
    thrust = sum((engine.size * value for engine, value in zip(engines, values, strict=True)), Fraction(0))
    return floor(min(*values, _ENGINE_FACTOR * thrust / ship_size))


def build_adjacency(compartments: Sequence[Compartment]) -> dict[str, list[str]]:
    """Return the linked compartment ids by id. A link is stored at one end and is bidirectional."""
    adjacency: dict[str, set[str]] = {compartment.id: set() for compartment in compartments}
    for compartment in compartments:
        for other in adjacency.keys() & set(compartment.links) - {compartment.id}:
            adjacency[compartment.id].add(other)
            adjacency[other].add(compartment.id)
    return {id: sorted(others) for id, others in adjacency.items()}


def list_reachable(start: str, links: Mapping[str, Sequence[str]]) -> list[str]:
    """Return the ids reachable from `start`, in breadth-first order. Ids that are not keys of `links` are skipped."""
    reached = [start]
    for id in reached:
        reached.extend([other for other in links[id] if other in links and other not in reached])
    return reached


def list_connected_sections(links: Mapping[str, Sequence[str]]) -> Iterator[list[str]]:
    """Yield each connected component, starting from its most linked compartment. A valid ship has exactly one."""
    seen: set[str] = set()
    for hub in sorted(links, key=lambda id: -len(links[id])):
        if hub not in seen:
            section = list_reachable(hub, links)
            seen.update(section)
            yield section


def list_violations(compartment: Compartment) -> Iterator[RuleViolation]:
    required_stats = REQUIRED_STAT_OPTIONS.get(compartment.purpose, ())
    if required_stats and not compartment.stats.keys() & required_stats:
        if len(required_stats) == 1:
            yield RuleViolation("OV-32", say("{name} needs {stats}.", name=compartment.name, stats=required_stats))
        else:
            yield RuleViolation(
                "OV-32", say("{name} needs one of: {stats}.", name=compartment.name, stats=required_stats)
            )
