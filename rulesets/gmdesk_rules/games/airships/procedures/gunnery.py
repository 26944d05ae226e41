"""The preconditions of firing, and the calculation steps for range and chances."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.text import format_percent, say
from gmdesk_rules.games.airships.messages import format_count, format_range_calculation
from gmdesk_rules.games.airships.procedures.requirements import require_enemy
from gmdesk_rules.games.airships.queries.vessels import AirshipVessel
from gmdesk_rules.games.airships.rules import geometry, gunnery
from gmdesk_rules.games.airships.rules.geometry import measure_range
from gmdesk_rules.games.airships.state.designs import FiringArc, GunType
from gmdesk_rules.games.airships.state.pieces import Airship, TablePiece


def add_range_step(act: Act, origin: TablePiece, target: TablePiece) -> None:
    act.add_step(say("Range"), measure_range(origin, target), format_range_calculation(origin, target), "AS-05")


class GunVolley(NamedTuple):
    """The guns of one type, which are rolled together (AS-07)."""

    gun: GunType
    gun_count: int
    strength: int
    hit_threshold: int
    penetration_threshold: int | None

    @property
    def damage_chance(self) -> Fraction:
        """The probability that one gun hits and penetrates."""
        return gunnery.compute_success_chance(self.hit_threshold) * gunnery.compute_success_chance(
            self.penetration_threshold
        )


def require_valid_target(act: Act, vessel: AirshipVessel, target: Airship, arc: FiringArc) -> None:
    name, bearing_arcs, chosen_arc = (
        vessel.name,
        list(vessel.group_guns_by_bearing_arc(target)),
        vessel.ship.targets.get(target.id, arc),
    )
    require_enemy(act, vessel.ship, target, "AS-06")
    act.require(vessel.can_target(target), "AS-06", say("{name} has already fired at two targets.", name=name))
    act.require(
        arc in bearing_arcs,
        "AS-06",
        say("{target} is not in that arc, but in: {arcs}.", target=target.name, arcs=bearing_arcs),
    )
    act.require(
        arc is chosen_arc,
        "AS-06",
        say("{name} has already chosen its arc for this target: {arc}.", name=name, arc=chosen_arc),
    )


def require_usable_guns(
    act: Act, vessel: AirshipVessel, target: Airship, arc: FiringArc, guns: Mapping[str, int], *, is_explicit: bool
) -> None:
    """Require that `guns` are ready, in `arc` and in range. `is_explicit` is True if the master selected them."""
    ready = vessel.ready_guns
    for mount, count in guns.items():
        gun, arcs = vessel.get_gun_type(mount), vessel.design.mounts[mount].arcs
        all_fired_reason = say("{name} has fired all the guns of that arc: {arc}.", name=vessel.name, arc=arc)
        too_few_reason = say(
            "Mount {mount}: guns ready {ready}, asked for {count}.", mount=mount, ready=ready[mount], count=count
        )
        act.require(count <= ready[mount], "AS-06", too_few_reason if is_explicit else all_fired_reason)
        act.require(arc in arcs, "AS-06", say("Mount {mount} bears only on: {arcs}.", mount=mount, arcs=arcs))
        act.require(
            geometry.is_in_range(gun.range, vessel.position, geometry.get_position(target)),
            "AS-05",
            say(
                "Mount {mount} has a range of {most}, and the target is {range} away.",
                mount=mount,
                most=gun.range,
                range=measure_range(vessel.ship, target),
            ),
        )


def add_damage_chance_steps(act: Act, volleys: Sequence[GunVolley], toughness: int) -> None:
    for volley in volleys:
        comparison = say("{strength} against {toughness}", strength=volley.strength, toughness=toughness)
        working = say("cannot penetrate: {against}", against=comparison)
        if volley.penetration_threshold:
            working = say(
                "each; penetrates on {least}+: {against}", least=volley.penetration_threshold, against=comparison
            )
        act.add_step(
            format_count(volley.gun.name, volley.gun_count), format_percent(volley.damage_chance), working, "AS-08"
        )
    no_damage_chance = prod(((1 - volley.damage_chance) ** volley.gun_count for volley in volleys), start=Fraction(1))
    mean = sum((volley.damage_chance * volley.gun_count for volley in volleys), Fraction(0))
    act.add_step(say("Any damage"), format_percent(1 - no_damage_chance), say("boxes on average: {mean}", mean=mean))
