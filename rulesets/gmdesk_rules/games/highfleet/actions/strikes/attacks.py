"""Actions that declare point defence and resolve a strike's attack."""

from typing import Annotated

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, Rolling
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.errors import InputError, RuleViolationError
from gmdesk_rules.engine.state.kinds import FieldType, FixedField, Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.actions.fields import require_fleet_on_map, require_own_ships
from gmdesk_rules.games.highfleet.messages.quantities import describe_hex_count
from gmdesk_rules.games.highfleet.messages.strikes import describe_point_defence
from gmdesk_rules.games.highfleet.procedures.launches.target_checks import (
    create_airborne_target_violation,
    create_out_of_range_violation,
)
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.procedures.strikes import attacks
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron, build_vessel
from gmdesk_rules.games.highfleet.queries.strikes.defence import (
    compute_gun_salvos,
    list_defence_missiles,
    plan_point_defence,
)
from gmdesk_rules.games.highfleet.queries.strikes.targets import find_target, is_hostile, list_interceptors
from gmdesk_rules.games.highfleet.rules.strikes.courses import get_flight_rule
from gmdesk_rules.games.highfleet.state.arsenal import Weapon, WeaponKind
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.strikes import AttackStep, AttackStepKind, PointDefence, Strike, StrikeStage
from gmdesk_rules.games.highfleet.state.values import FleetId, ShipId, WeaponId

type StrikeId = Annotated[str, Ref(Strike.table)]


class AttackAction(Action):
    strike: StrikeId = field("Strike")

    @classmethod
    @field_suggestion("strike")
    def suggest_attacking_strike(cls, world: World) -> str | None:
        attacking = world[Strike].where(stage=StrikeStage.ATTACKING)
        return next((strike.id for strike in attacking if not list_interceptors(world, strike)), None)


class DeclarePointDefence(AttackAction):
    """Declare one ship's point defence: one salvo and up to two missiles. Other ships fire as proposed."""

    verb = "defend"
    title = say("Point defence")
    rules = ("HF-41",)
    positional = ("strike", "ship")

    ship: ShipId | None = field("Ship", "Empty: the first that has not declared.", default=None)
    gun: WeaponId | None = field("Gun", "Empty: its best.", default=None)
    salvo: int = field("Salvo at", "The number of a missile or an aircraft. 0: no salvo.", default=1, ge=0, le=10_000)
    missiles: list[int] = field("Missiles at", "One number for each, such as 1, 2.", default_factory=list)

    @classmethod
    @field_suggestion("ship")
    def suggest_undeclared_ship(cls, world: World, strike: str) -> str | None:
        return _find_undeclared_ship(world, world[Strike][strike])

    @classmethod
    @field_suggestion("gun")
    def suggest_gun(cls, world: World, strike: str, ship: str) -> str | None:
        defence = _plan_target_defence(world, world[Strike][strike]).get(ship)
        return defence.gun if defence else None

    @classmethod
    @field_suggestion("salvo")
    def suggest_salvo_target(cls, world: World, strike: str, ship: str) -> int | None:
        defence = _plan_target_defence(world, world[Strike][strike]).get(ship)
        return defence.gun_at if defence else None

    @classmethod
    @field_suggestion("missiles")
    def suggest_missile_targets(cls, world: World, strike: str, ship: str) -> list[int] | None:
        defence = _plan_target_defence(world, world[Strike][strike]).get(ship)
        return (defence.missiles_at or None) if defence else None

    @classmethod
    @field_choices("ship")
    def list_defending_ships(cls, world: World, strike: str) -> FieldType | None:
        attacker = world[Strike].get(strike)
        plan = _plan_target_defence(world, attacker) if attacker else {}
        return Ref(Ship.table, among=list(plan)) if plan else None

    @classmethod
    @field_choices("gun")
    def list_effective_guns(cls, world: World, strike: str, ship: str) -> FieldType | None:
        attacker, defender = world[Strike].get(strike), world[Ship].get(ship)
        if not (attacker and defender):
            return None
        return Ref(Weapon.table, among=list(compute_gun_salvos(world, build_vessel(world, defender), attacker)))

    def apply(self, act: Act) -> None:
        world, strike = act.world, act.world[Strike][self.strike]
        fleet = find_target(world, strike.quarry)
        if strike.stage is not StrikeStage.ATTACKING or not isinstance(fleet, Fleet):
            raise RuleViolationError(say("{name} is not attacking a fleet.", name=strike.name), "HF-41")
        if not (id := self.ship or _find_undeclared_ship(world, strike)):
            raise RuleViolationError(say("{fleet} has nothing to fire at it.", fleet=fleet.name), "HF-41")
        [ship] = require_own_ships(world, fleet, [id])
        vessel = build_vessel(world, ship)
        guns, missiles = compute_gun_salvos(world, vessel, strike), list_defence_missiles(world, vessel, strike)
        gun = (self.gun or next(iter(guns), None)) if self.salvo else None
        if gun and gun not in guns:
            gun_names = [world[Weapon].get_name(id) for id in guns] or say("none")
            raise RuleViolationError(
                say("Guns of {ship} that count against it: {guns}.", ship=ship.name, guns=gun_names), "HF-41"
            )
        if len(self.missiles) > len(missiles):
            reason = say(
                "{ship} can launch at most {most}: two a ship, with its fire control working.",
                ship=ship.name,
                most=len(missiles),
            )
            raise RuleViolationError(reason, "HF-41")
        flyer_numbers = [flyer.number for flyer in strike.surviving_flyers]
        if not {*self.missiles, *([self.salvo] if gun else ())} <= set(flyer_numbers):
            raise InputError(say("The targets are numbered {numbers}.", numbers=flyer_numbers))
        if strike.has_attack_begun and AttackStep(move=AttackStepKind.DEFEND, who=ship.id) not in strike.turns:
            raise RuleViolationError(say("{ship} has had its turn.", ship=ship.name), "HF-41")
        act.require(
            strike.weapon or not strike.has_attack_begun, "HF-44", say("In a raid, targets are fixed beforehand.")
        )
        strike.defences[ship.id] = PointDefence(gun=gun, gun_at=self.salvo, missiles_at=self.missiles)
        act.event(
            say(
                "{ship}: {results}.",
                ship=ship.name,
                results=describe_point_defence(world, vessel, strike, strike.defences[ship.id]),
            ),
            "HF-41",
        )


class ResolveStrike(AttackAction, Rolling):
    """Resolve a strike's attack, all at once or some steps of it: targets, point defence and hits, or a dogfight."""

    verb = "impact"
    title = say("Resolve a strike")
    rules = ("HF-40", "HF-41", "HF-42", "HF-44", "HF-33")
    positional = ("strike",)

    turns: int | None = field("Steps", "Empty: all.", default=None, ge=1, le=10_000)
    ships: list[ShipId] = field(
        "Target ships", "Of the aircraft, in their order. Empty: as ordered.", default_factory=list
    )
    targets: list[int] = field(
        "Interceptors fire at", "A number for each, in their order. Empty: the first that flies.", default_factory=list
    )
    replies: list[int] = field(
        "Their prey fires at", "A number for each, in their order. Empty: the first that flies.", default_factory=list
    )
    on: FleetId | None = field(
        "On the fleet", "For a strike that has not got there: its flight is skipped.", default=None
    )

    @classmethod
    @field_choices("ships")
    def hide_fixed_target_ships(cls, world: World, strike: str) -> FieldType | None:
        """A missile's target ship is chosen at its launch, and an aircraft's before its raid begins."""
        attacker = world[Strike].get(strike)
        return (
            FixedField()
            if attacker and (attacker.weapon or attacker.has_attack_begun or attacker.is_intercepting)
            else None
        )

    @classmethod
    @field_choices("targets", "replies")
    def hide_unless_intercepting(cls, world: World, strike: str) -> FieldType | None:
        attacker = world[Strike].get(strike)
        return FixedField() if attacker and not attacker.is_intercepting else None

    @classmethod
    @field_choices("on")
    def hide_fleet_once_attacking(cls, world: World, strike: str) -> FieldType | None:
        attacker = world[Strike].get(strike)
        return FixedField() if attacker and attacker.stage is StrikeStage.ATTACKING else None

    def apply(self, act: Act) -> None:
        simulation, strike = SimulationContext(act), act.world[Strike][self.strike]
        if strike.stage is not StrikeStage.ATTACKING:
            target = (
                require_fleet_on_map(act.world[Fleet][self.on]) if self.on else find_target(act.world, strike.quarry)
            )
            if not target or strike.stage is StrikeStage.PARKED:
                raise RuleViolationError(
                    say("{name} has not reached a target. Run the clock, or name a fleet with on=….", name=strike.name),
                    "HF-40",
                )
            _skip_flight(act, strike, target)
            attacks.begin_attack(simulation, strike, target)
        if isinstance(target_strike := find_target(act.world, strike.quarry), Strike):
            _assign_dogfight_targets(strike, self.targets, target_strike)
            _assign_dogfight_targets(target_strike, self.replies, strike)
        if isinstance(fleet := find_target(act.world, strike.quarry), Fleet):
            for interceptor in list_interceptors(act.world, strike):
                raise RuleViolationError(
                    say("Resolve its interception by {name} first.", name=interceptor.name), "HF-42"
                )
            if self.ships:
                strike.named = [ship.id for ship in require_own_ships(act.world, fleet, self.ships)]
        attacks.resolve_attack(simulation, strike, self.turns)


def _assign_dogfight_targets(group: Strike, targets: list[int], opponent: Strike) -> None:
    flyer_numbers = [flyer.number for flyer in opponent.surviving_flyers]
    if not set(targets) <= set(flyer_numbers):
        raise InputError(say("The targets are numbered {numbers}.", numbers=flyer_numbers))
    if len(targets) > len(group.surviving_flyers):
        raise InputError(say("There are more targets than {name} can fire at.", name=group.name))
    for flyer, number in zip(group.surviving_flyers, targets, strict=False):
        flyer.foe = number


def _skip_flight(act: Act, strike: Strike, target: Fleet | Strike) -> None:
    distance, remaining_range = strike.at.measure_distance(target.at), max(0, strike.reach - strike.flown)
    weapon = act.world[Weapon].get(strike.weapon)
    violations = (
        [create_out_of_range_violation(distance, remaining_range, get_flight_rule(weapon))]
        if distance > remaining_range
        else []
    )
    if isinstance(target, Fleet):
        if not is_hostile(target, strike):
            violations.append(
                RuleViolation(get_flight_rule(weapon), say("{fleet} is of its own side.", fleet=target.name))
            )
        if weapon and weapon.kind is WeaponKind.BALLISTIC_MISSILE and not target.landed:
            violations.append(create_airborne_target_violation())
    act.require_no_violations(violations)
    act.add_step(say("Flight skipped"), describe_hex_count(distance))
    strike.flown += distance


def _plan_target_defence(world: World, strike: Strike) -> dict[str, PointDefence]:
    fleet = find_target(world, strike.quarry)
    return plan_point_defence(world, build_squadron(world, fleet).vessels, strike) if isinstance(fleet, Fleet) else {}


def _find_undeclared_ship(world: World, strike: Strike) -> str | None:
    return min(_plan_target_defence(world, strike), key=lambda id: id in strike.defences, default=None)


ACTIONS = (ResolveStrike, DeclarePointDefence)
