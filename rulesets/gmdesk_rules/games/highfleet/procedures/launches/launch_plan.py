"""Validate and execute launches of missiles and aircraft (HF-22, HF-38, HF-39, HF-42, HF-43, HF-45)."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.calculation import RuleViolation
from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.messages.quantities import describe_hex_count
from gmdesk_rules.games.highfleet.messages.strikes import describe_composition
from gmdesk_rules.games.highfleet.procedures.launches.target_checks import (
    create_airborne_target_violation,
    create_missing_contact_violation,
    create_out_of_range_violation,
    create_unscouted_target_violation,
    list_lock_violations,
)
from gmdesk_rules.games.highfleet.procedures.shipbuilding import compute_pennant_prefix
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.queries.sensors import compute_sensor_radii
from gmdesk_rules.games.highfleet.queries.sides import list_fleet_audience
from gmdesk_rules.games.highfleet.queries.strikes.defence import find_air_to_air_shot
from gmdesk_rules.games.highfleet.queries.strikes.targets import find_active_contact, find_target, is_scouted
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.game_time import describe_time
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron
from gmdesk_rules.games.highfleet.rules.strikes.courses import (
    WORLD_MISSILE_KINDS,
    StrikePerformance,
    compute_flight_minutes,
    find_nearest_cone,
    get_flight_rule,
)
from gmdesk_rules.games.highfleet.rules.strikes.decks import count_ready_aircraft
from gmdesk_rules.games.highfleet.rules.strikes.defence import create_defensive_shot
from gmdesk_rules.games.highfleet.state.arsenal import Aircraft, Weapon, WeaponKind
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.knowledge import Contact, EchoType
from gmdesk_rules.games.highfleet.state.orders import LaunchAircraftOrder, LaunchMissilesOrder, LaunchOrder
from gmdesk_rules.games.highfleet.state.strikes import Flyer, Strike, StrikeStage


class LaunchPlan:
    """A launch `order` of `squadron` from `position` at `time`, which can be validated and then executed."""

    def __init__(self, world: World, squadron: Squadron, order: LaunchOrder, position: Hex, time: int) -> None:
        self._world = world
        self._squadron = squadron
        self._order = order
        self._position = position
        self._time = time
        self._contact: Contact | None = find_active_contact(world, squadron.fleet.side, order.lock)
        self._locked_target = find_target(world, self._contact.source) if self._contact else None
        self.target = self._contact.at if self._contact else order.target
        self.distance = position.measure_distance(self.target)

    def find_obstacle(self) -> RuleViolation | None:
        """Return the violation that cannot be forced, if any. Its reason contains no secret from the fleet's side."""
        order = self._order
        if order.lock and not self._locked_target:
            return create_missing_contact_violation(order.lock)
        if (
            isinstance(target_strike := self._locked_target, Strike)
            and target_strike.has_attack_begun
            and not target_strike.is_intercepting
        ):
            return RuleViolation("HF-42", say("It is too late to intercept: the attack has begun."))
        return (
            self._find_missile_obstacle(order)
            if isinstance(order, LaunchMissilesOrder)
            else self._find_aircraft_obstacle(order)
        )

    def list_violations(self) -> list[RuleViolation]:
        order, reach = self._order, self.performance.reach
        violations = [create_out_of_range_violation(self.distance, reach, self.rule)] if self.distance > reach else []
        if isinstance(order, LaunchMissilesOrder):
            return violations + self._list_guidance_violations(self._world[Weapon][order.weapon])
        for model, count in order.aircraft.items():
            if count > (
                ready_count := sum(count_ready_aircraft(vessel, model, self._time) for vessel in self._squadron.vessels)
            ):
                name = self._world[Aircraft].get_name(model)
                violations.append(
                    RuleViolation(
                        "HF-45", say("{name}: {able} ready, not {count}.", name=name, able=ready_count, count=count)
                    )
                )
        return violations

    @property
    def is_allowed(self) -> bool:
        return not (self.find_obstacle() or self.list_violations())

    @property
    def rule(self) -> str:
        order = self._order
        return get_flight_rule(self._world[Weapon][order.weapon] if isinstance(order, LaunchMissilesOrder) else None)

    @property
    def performance(self) -> StrikePerformance:
        if isinstance(self._order, LaunchMissilesOrder):
            return StrikePerformance.from_missile(self._world[Weapon][self._order.weapon])
        return StrikePerformance.from_aircraft([self._world[Aircraft][id] for id in self._order.aircraft])

    def add_flight_steps(self, act: Act) -> None:
        speed, reach, _ = self.performance
        act.add_step(say("Distance"), describe_hex_count(self.distance), say("of {reach}", reach=reach), self.rule)
        arrival_time = describe_time(self._time + compute_flight_minutes(self.distance, speed))
        act.add_step(say("Arrives"), arrival_time, say("{speed} km/h", speed=speed))

    def launch_strike(self, simulation: SimulationContext) -> Strike:
        world, order, fleet = self._world, self._order, self._squadron.fleet
        speed, reach, endurance = self.performance
        munition_name = (
            world[Weapon].get_name(order.weapon)
            if isinstance(order, LaunchMissilesOrder)
            else world[Aircraft].get_name(next(iter(order.aircraft)))
        )
        number = simulation.allocate_number(f"{fleet.side}.strikes")
        strike = Strike(
            name=f"{munition_name} {compute_pennant_prefix(world, fleet.side)}{number}"[-MAX_NAME_LENGTH:],
            side=fleet.side,
            flyers=[],
            origin=self._position,
            at=self._position,
            target=self.target,
            speed=speed,
            reach=max(reach, self.distance),
            endurance=max(endurance, self.distance),
            due=self._time + compute_flight_minutes(1, speed),
            named=order.ships,
        )
        if isinstance(order, LaunchMissilesOrder):
            self._load_missiles(strike, order)
        else:
            self._load_aircraft(strike, order)
        if self._locked_target and self._should_chase_target():
            strike.stage, strike.quarry = StrikeStage.CHASING, self._locked_target.address
        simulation.invalidate_entity(world[Strike].add(strike))
        text = say(
            "{fleet} launches {name} ({load}) at {hex}.",
            fleet=fleet.name,
            name=strike.name,
            load=describe_composition(world, strike),
            hex=str(self.target),
        )
        simulation.act.event(text, self.rule, audience=list_fleet_audience(world, fleet))
        return strike

    def _should_chase_target(self) -> bool:
        """Return whether the strike follows its target. Ballistic missiles and raiding aircraft fly to a hex."""
        if isinstance(self._locked_target, Strike):
            return True
        order = self._order
        return (
            isinstance(order, LaunchMissilesOrder)
            and self._world[Weapon][order.weapon].kind is not WeaponKind.BALLISTIC_MISSILE
        )

    def _find_missile_obstacle(self, order: LaunchMissilesOrder) -> RuleViolation | None:
        weapon = self._world[Weapon].get(order.weapon)
        if not weapon or weapon.kind not in WORLD_MISSILE_KINDS or not weapon.speed:
            return RuleViolation("HF-38", say("That weapon does not fly on the world map."))
        if (
            aboard := sum(vessel.get_missile_stock(weapon.id).remaining for vessel in self._squadron.vessels)
        ) < order.count:
            return _create_shortage_violation(weapon.name, aboard, order.count, self.rule)
        if isinstance(self._locked_target, Strike) and not create_defensive_shot(self._locked_target, weapon):
            return _create_ineffective_weapon_violation()
        return None

    def _find_aircraft_obstacle(self, order: LaunchAircraftOrder) -> RuleViolation | None:
        models = self._world[Aircraft]
        for model, count in order.aircraft.items():
            if (aboard := sum(vessel.get_aircraft_stock(model).remaining for vessel in self._squadron.vessels)) < count:
                return _create_shortage_violation(
                    models.get_name(model) if model in models else "?", aboard, count, "HF-43"
                )
        carried = dict.fromkeys(id for model in order.aircraft for id in models[model].weapons)
        if not set(order.arms or ()) <= carried.keys():
            names = [self._world[Weapon].get_name(id) for id in carried] or say("none")
            return RuleViolation("HF-43", say("Weapons that these aircraft carry: {weapons}.", weapons=names))
        target_strike, samples = self._locked_target, (self._create_flyer(order, model, 0) for model in order.aircraft)
        if isinstance(target_strike, Strike) and not all(
            find_air_to_air_shot(self._world, flyer, target_strike) for flyer in samples
        ):
            return _create_ineffective_weapon_violation()
        return None

    def _list_guidance_violations(self, weapon: Weapon) -> list[RuleViolation]:
        world, radii = self._world, compute_sensor_radii(self._world, self._squadron.vessels)
        is_ballistic = weapon.kind is WeaponKind.BALLISTIC_MISSILE
        if self._contact:
            airborne_violations = [create_airborne_target_violation()]
            violations = airborne_violations if is_ballistic and self._contact.echo is not EchoType.LANDED else []
            return violations + list_lock_violations(world, radii, self._position, self._contact, weapon.kind)
        if weapon.kind is WeaponKind.TACTICAL_MISSILE and self.distance > radii.fire_control:
            return [create_out_of_range_violation(self.distance, radii.fire_control, "HF-22")]
        if self._order.ships and not is_ballistic:
            return [
                RuleViolation("HF-22", say("Without a lock, only a ballistic missile can be sent at a chosen ship."))
            ]
        fleets = {f"{Fleet.table}/{ship.fleet}" for id in self._order.ships if (ship := world[Ship].get(id))}
        are_targets_scouted = all(is_scouted(world, self._squadron.fleet.side, address) for address in fleets)
        return [] if are_targets_scouted else [create_unscouted_target_violation()]

    def _load_missiles(self, strike: Strike, order: LaunchMissilesOrder) -> None:
        weapon = self._world[Weapon][order.weapon]
        strike.weapon, strike.course = weapon.id, order.course or self._position.compute_bearing(self.target) or 12
        strike.cone = order.cone or find_nearest_cone(strike.course)
        for number in range(1, order.count + 1):
            max(
                self._squadron.vessels, key=lambda vessel: vessel.get_missile_stock(weapon.id).remaining
            ).expend_missile(weapon.id)
            strike.flyers.append(Flyer(number=number, durability=max(1, weapon.durability)))

    def _load_aircraft(self, strike: Strike, order: LaunchAircraftOrder) -> None:
        models = (model for model, count in order.aircraft.items() for _ in range(count))
        for number, model in enumerate(models, start=1):
            carrier = self._select_carrier(model)
            carrier.ship.flown_off[model] = carrier.get_aircraft_stock(model).lost + 1
            strike.flyers.append(
                self._create_flyer(order, model, number).model_copy(update={"carrier": carrier.ship.id})
            )

    def _select_carrier(self, model: str) -> Vessel:
        return max(
            self._squadron.vessels,
            key=lambda vessel: (
                count_ready_aircraft(vessel, model, self._time),
                vessel.get_aircraft_stock(model).remaining,
            ),
        )

    def _create_flyer(self, order: LaunchAircraftOrder, model: str, number: int) -> Flyer:
        design = self._world[Aircraft][model]
        arms = {id: count for id, count in design.weapons.items() if order.arms is None or id in order.arms}
        return Flyer(number=number, durability=max(1, design.durability), aircraft=model, weapons=arms)


def _create_shortage_violation(name: str, aboard: int, count: int, rule: str) -> RuleViolation:
    return RuleViolation(rule, say("{name}: {aboard} aboard, not {count}.", name=name, aboard=aboard, count=count))


def _create_ineffective_weapon_violation() -> RuleViolation:
    return RuleViolation("HF-42", say("That cannot intercept such a target."))
