"""A strike's attack on a fleet, step by step: missiles, point defence and air raids (HF-40, HF-41, HF-44)."""

from collections.abc import Sequence
from itertools import cycle

from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.games.highfleet.messages.strikes import (
    describe_flyer,
    describe_point_defence,
    describe_strike_for_target,
)
from gmdesk_rules.games.highfleet.procedures import alarms
from gmdesk_rules.games.highfleet.procedures.casualties import destroy_ship, report_if_fleet_destroyed, roll_casualties
from gmdesk_rules.games.highfleet.procedures.simulation_context import SimulationContext
from gmdesk_rules.games.highfleet.procedures.strikes.shots import (
    fire_shot,
    interleave_steps,
    roll_hit,
)
from gmdesk_rules.games.highfleet.queries.sides import list_fleet_audience
from gmdesk_rules.games.highfleet.queries.strikes.defence import list_declared_shots, plan_point_defence
from gmdesk_rules.games.highfleet.queries.strikes.targets import is_recent_scouting, list_strike_audience
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.strikes.damage import (
    CASCADE_FACE,
    NUCLEAR_TARGET_COUNT,
    compute_cascade_damage,
    get_accuracy_against_ships,
    sort_vessels_by_name,
)
from gmdesk_rules.games.highfleet.state.arsenal import Element, Weapon, WeaponKind
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.strikes import AttackStep, AttackStepKind, Flyer, ScoutingReport, Strike


class Raid:
    """An attack on a fleet. All state between steps is saved in the strike, so the attack can be paused."""

    def __init__(self, simulation: SimulationContext, strike: Strike, fleet: Fleet) -> None:
        self._simulation = simulation
        self._act = simulation.act
        self._world = simulation.world
        self._strike = strike
        self._fleet = fleet
        self._vessels = {
            vessel.ship.id: vessel for vessel in sort_vessels_by_name(simulation.get_squadron(fleet).vessels)
        }

    @property
    def is_over(self) -> bool:
        """Whether no step remains to resolve. A nuclear missile detonates even after it is shot down."""
        strike = self._strike
        is_dangerous = strike.surviving_flyers or (strike.weapon and self._world[Weapon][strike.weapon].nuclear)
        return not (strike.turns and self._vessels and is_dangerous)

    def queue_first_step(self) -> None:
        """Queue the first step. Aircraft scout first, and attack only if they carry a usable weapon."""
        strike, fleet = self._strike, self._fleet
        self._act.event(
            say("Over {fleet}: {strike}.", fleet=fleet.name, strike=describe_strike_for_target(strike)),
            "HF-41",
            audience=list_fleet_audience(self._act.world, fleet),
        )
        if strike.weapon:
            strike.turns = [AttackStep(move=AttackStepKind.AIM)]
            return
        self._scout_fleet()
        strike.turns = (
            [AttackStep(move=AttackStepKind.INITIATIVE)]
            if any(map(self._list_usable_weapons, strike.surviving_flyers))
            else []
        )

    def resolve_step(self, step: AttackStep) -> None:
        if step.move is AttackStepKind.AIM:
            self._assign_missile_targets()
        elif step.move is AttackStepKind.INITIATIVE:
            self._roll_initiative()
        elif step.move is AttackStepKind.DEFEND:
            self._fire_point_defence(self._vessels.get(step.who))
        elif flyer := self._strike.find_flyer(step.who):
            (self._resolve_missile_impact if step.move is AttackStepKind.IMPACT else self._resolve_bombing_run)(flyer)

    def apply_results(self) -> None:
        """Roll casualties once for each ship, and raise the alarm if the fleet survives (HF-16, HF-33)."""
        strike, fleet = self._strike, self._fleet
        for id, lost in strike.hull_lost.items():
            if lost and (vessel := self._vessels.get(id)):
                roll_casualties(self._simulation, vessel, lost)
                text = say("{ship}: crew {crew}.", ship=vessel.ship.name, crew=str(vessel.crew))
                self._act.event(text, "HF-33", Severity.BAD, audience=list_fleet_audience(self._act.world, fleet))
        if strike.engaged:
            alarms.raise_alarm_after_strike(self._simulation, fleet)

    def _scout_fleet(self) -> None:
        simulation, strike = self._simulation, self._strike
        sizes, classes = list[int](), list[str]()
        for vessel in self._vessels.values():
            face = simulation.roll_die(2, strike.id, "HF-44", say("{ship}: 1 size, 2 class", ship=vessel.ship.name))
            if face == 1:
                sizes.append(vessel.design.size)
            else:
                classes.append(vessel.design.name)
        # Sorted, because the order of the ships' names would reveal the classes of those seen only by size.
        observations: list[Value] = [
            *sorted(classes),
            *(say("size {size}", size=size) for size in sorted(sizes, reverse=True)),
        ]
        for report in self._world[ScoutingReport].where(side=strike.side):
            if not is_recent_scouting(self._world, report):
                self._world[ScoutingReport].remove(report.id)
        self._world[ScoutingReport].add(
            ScoutingReport(
                id=strike.id,
                side=strike.side,
                source=self._fleet.address,
                at=strike.at,
                dated=simulation.clock.now,
                ships=tuple(observations),
            )
        )
        simulation.act.event(
            say("{name} sees a fleet at {hex}: {ships}.", name=strike.name, hex=str(strike.at), ships=observations),
            "HF-44",
            audience=list_strike_audience(simulation.world, strike),
        )

    def _assign_missile_targets(self) -> None:
        strike = self._strike
        strike.engaged, ships = True, self._plan_defence_steps()
        nuclear = self._world[Weapon][strike.weapon or ""].nuclear
        named = cycle([id for id in strike.named if id in self._vessels])
        for flyer in strike.surviving_flyers:
            chosen = [next(named, "") for _ in range(NUCLEAR_TARGET_COUNT if nuclear else 1)]
            flyer.marks = list(filter(None, dict.fromkeys(chosen)))
            while len(flyer.marks) < min(len(chosen), len(self._vessels)):
                flyer.marks.append(self._roll_target_ship([id for id in self._vessels if id not in flyer.marks], flyer))
        strike.turns += [
            *ships,
            *(AttackStep(move=AttackStepKind.IMPACT, who=str(flyer.number)) for flyer in strike.surviving_flyers),
        ]
        self._act.event(
            say("Targets: {targets}.", targets=self._describe_targets()),
            "HF-40",
            audience=list_fleet_audience(self._act.world, self._fleet),
        )

    def _roll_target_ship(self, ships: Sequence[str], flyer: Flyer) -> str:
        label = say("Target of {flyer}", flyer=describe_flyer(self._strike, flyer.number))
        return (
            ships[self._simulation.roll_die(len(ships), self._strike.id, "HF-40", label) - 1]
            if len(ships) > 1
            else ships[0]
        )

    def _roll_initiative(self) -> None:
        """Assign targets and roll the initiative. By default, aircraft are distributed over the largest ships."""
        strike, armed = (
            self._strike,
            [flyer for flyer in self._strike.surviving_flyers if self._list_usable_weapons(flyer)],
        )
        strike.engaged = True
        largest = sorted(self._vessels, key=lambda id: -self._vessels[id].design.size)
        for flyer, ship in zip(armed, cycle([id for id in strike.named if id in self._vessels] or largest)):
            flyer.marks = [ship]
        aircraft, ships = (
            [AttackStep(move=AttackStepKind.BOMB, who=str(flyer.number)) for flyer in armed],
            self._plan_defence_steps(),
        )
        self._act.add_step(say("Targets"), self._describe_targets())
        is_aircraft_first = self._simulation.roll_die(2, strike.id, "HF-44", say("Initiative, 1: aircraft")) == 1
        strike.turns += interleave_steps(aircraft, ships) if is_aircraft_first else interleave_steps(ships, aircraft)
        text = say("The aircraft have the initiative.") if is_aircraft_first else say("The ships have the initiative.")
        self._act.event(text, "HF-44", audience=list_fleet_audience(self._act.world, self._fleet))

    def _plan_defence_steps(self) -> list[AttackStep]:
        """Return one step for each ship. An unarmed ship also gets one, which determines when the next ship fires."""
        world, strike = self._world, self._strike
        strike.defences = plan_point_defence(world, self._vessels.values(), strike)
        for id, defence in strike.defences.items() if self._act.is_narrating else ():
            self._act.add_step(
                self._vessels[id].ship.name, describe_point_defence(world, self._vessels[id], strike, defence)
            )
        return [AttackStep(move=AttackStepKind.DEFEND, who=ship) for ship in self._vessels]

    def _describe_targets(self) -> list[Value]:
        return [
            say("{flyer} → {ship}", flyer=describe_flyer(self._strike, flyer.number), ship=self._vessels[id].ship.name)
            for flyer in self._strike.surviving_flyers
            for id in flyer.marks
        ]

    def _fire_point_defence(self, vessel: Vessel | None) -> None:
        """Fire the declared shots of `vessel`, except those whose target is already shot down."""
        strike, results = self._strike, []
        if not vessel or vessel.ship.id not in strike.defences:
            return
        for shot, number in list_declared_shots(self._world, vessel, strike, strike.defences[vessel.ship.id]):
            if (flyer := strike.find_flyer(number)) and flyer.durability:
                if shot.weapon.kind is WeaponKind.BATTLE_MISSILE:
                    vessel.expend_missile(shot.weapon.id)
                results.append(fire_shot(self._simulation, shot, strike, flyer, vessel.ship.id, "HF-41"))
        if results:
            self._act.event(
                say("{ship}: {results}.", ship=vessel.ship.name, results=results),
                "HF-41",
                audience=list_fleet_audience(self._act.world, self._fleet),
            )

    def _resolve_missile_impact(self, flyer: Flyer) -> None:
        weapon, target_ids = (
            self._world[Weapon][self._strike.weapon or ""],
            [id for id in flyer.marks if id in self._vessels],
        )
        if not target_ids or not (flyer.durability or weapon.nuclear):
            return
        points = weapon.damage if flyer.durability else weapon.damage // 2
        self._act.add_step(say("Damage"), points, "" if flyer.durability else say("half: it was shot down"), "HF-40")
        cascading = self._roll_cascade()
        self._strike.hits += 1
        for id in target_ids:
            self._damage_ship(self._vessels[id], points, flyer, cascading=cascading)

    def _resolve_bombing_run(self, flyer: Flyer) -> None:
        vessel = self._vessels.get(flyer.marks[0]) if flyer.marks else None
        if not vessel or not flyer.durability:
            return
        cascading, points = self._roll_cascade(), 0
        for weapon in self._list_usable_weapons(flyer):
            accuracy = get_accuracy_against_ships(weapon, landed=self._fleet.landed)
            for _ in range(flyer.weapons.pop(weapon.id)):
                if accuracy and roll_hit(self._simulation, accuracy, self._strike.id, "HF-44", weapon.name):
                    self._act.add_step(weapon.name, weapon.damage, rule="HF-44")
                    points += weapon.damage
        if points:
            self._strike.hits += 1
            self._damage_ship(vessel, points, flyer, cascading=cascading)
        else:
            text = say(
                "{ship} is missed ({flyer}).", ship=vessel.ship.name, flyer=describe_flyer(self._strike, flyer.number)
            )
            self._act.event(text, "HF-44", audience=list_fleet_audience(self._act.world, self._fleet))

    def _list_usable_weapons(self, flyer: Flyer) -> list[Weapon]:
        weapons = (self._world[Weapon][id] for id, remaining in flyer.weapons.items() if remaining)
        return [weapon for weapon in weapons if get_accuracy_against_ships(weapon, landed=self._fleet.landed)]

    def _roll_cascade(self) -> bool:
        return self._simulation.roll_die(2, self._strike.id, "HF-40", say("1 cascades, 2 hull only")) == CASCADE_FACE

    def _damage_ship(self, vessel: Vessel, points: int, flyer: Flyer, *, cascading: bool) -> None:
        act, strike, ship = self._act, self._strike, vessel.ship
        self._simulation.invalidate_entity(self._fleet)
        for element, share in (compute_cascade_damage(vessel, points) if cascading else {Element.HULL: points}).items():
            damage_split = vessel.apply_damage(element, share)
            act.add_step(
                element,
                share,
                say(
                    "armour {armour}, durability {left}",
                    armour=str(vessel.get_armour(element)),
                    left=str(vessel.get_durability(element)),
                ),
                "HF-40",
            )
            if element is Element.HULL:
                strike.hull_lost[ship.id] = strike.hull_lost.get(ship.id, 0) + damage_split.durability
        act.count(say("{side}: damage taken", side=self._world[Side].get_name(self._fleet.side)), points)
        values: dict[str, Value] = {"ship": ship.name, "flyer": describe_flyer(strike, flyer.number)}
        text = say("{ship} takes {points} damage ({flyer}).", points=points, **values)
        if vessel.is_destroyed:
            destroy_ship(self._simulation, self._vessels.pop(ship.id), computed=True)
            strike.sunk += 1
            text = say("{ship} is destroyed ({flyer}).", **values)
        act.event(text, "HF-40", Severity.BAD, audience=list_fleet_audience(act.world, self._fleet))
        report_if_fleet_destroyed(act, self._fleet)
