"""The rules that a launch or a lock breaks by its choice of target (HF-22, HF-39)."""

from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.messages.quantities import describe_hex_count
from gmdesk_rules.games.highfleet.queries.strikes.targets import is_scouted
from gmdesk_rules.games.highfleet.rules.sensors import SensorRadii, compute_lock_range
from gmdesk_rules.games.highfleet.state.arsenal import WeaponKind
from gmdesk_rules.games.highfleet.state.knowledge import Contact, EchoType


def create_missing_contact_violation(number: int) -> RuleViolation:
    return RuleViolation("HF-22", say("Contact #{number} is not on its sensors.", number=number))


def list_lock_violations(
    world: World, radii: SensorRadii, position: Hex, contact: Contact, kind: WeaponKind | None
) -> list[RuleViolation]:
    """Return the reasons why fire control at `position` cannot guide a missile of `kind` to `contact`."""
    has_scouting, distance = is_scouted(world, contact.side, contact.source), position.measure_distance(contact.at)
    if not radii.fire_control:
        return [RuleViolation("HF-22", say("It has no working fire control."))]
    if kind is WeaponKind.BALLISTIC_MISSILE and not has_scouting:
        return [create_unscouted_target_violation()]
    max_distance = compute_lock_range(kind, radii, at_missile=contact.echo is EchoType.MISSILES, scouted=has_scouting)
    return (
        []
        if max_distance is None or distance <= max_distance
        else [create_out_of_range_violation(distance, max_distance, "HF-22")]
    )


def create_airborne_target_violation() -> RuleViolation:
    return RuleViolation("HF-39", say("A ballistic missile hits only what is on the ground."))


def create_unscouted_target_violation() -> RuleViolation:
    return RuleViolation("HF-39", say("Aircraft have not scouted that fleet in this round or the last."))


def create_out_of_range_violation(distance: int, max_distance: int, rule: str) -> RuleViolation:
    reason = say(
        "Distance to the target: {hexes}; the limit is {reach}.",
        hexes=describe_hex_count(distance),
        reach=max_distance,
    )
    return RuleViolation(rule, reason)
