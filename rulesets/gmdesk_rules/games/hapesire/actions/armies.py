"""Raising and moving troops, and their battles."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, Rolling, create_answer
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH, field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.actions.suggestions import find_first_id
from gmdesk_rules.games.hapesire.procedures import invasion, land_battle
from gmdesk_rules.games.hapesire.procedures.forces import (
    commit_army,
    commit_force,
    require_army_present,
    require_nonzero_count,
    require_same_location,
)
from gmdesk_rules.games.hapesire.procedures.interventions import INTERVENTION_TOPIC, cancel_interventions
from gmdesk_rules.games.hapesire.procedures.land_battle import GroundSide
from gmdesk_rules.games.hapesire.procedures.payments import charge_treasury
from gmdesk_rules.games.hapesire.procedures.population import require_population
from gmdesk_rules.games.hapesire.queries import limits, naming
from gmdesk_rules.games.hapesire.queries.armies import (
    build_troop_counts,
    list_available_invaders,
    list_enemy_armies,
    list_foreign_armies,
    list_invaders,
    list_observers,
)
from gmdesk_rules.games.hapesire.queries.empires import list_audience, list_side_empires
from gmdesk_rules.games.hapesire.rules import slots
from gmdesk_rules.games.hapesire.state.catalogue import SpaceConstants, TroopType
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Army, ArmyPosture
from gmdesk_rules.games.hapesire.state.planets import Planet
from gmdesk_rules.games.hapesire.state.values import ArmyId, CountsByTroopType, PlanetId


class LevyArmy(Action):
    """Raise an army on an empire's planet. It takes a third of a turn: two slots."""

    verb = "levy"
    title = say("Raise troops")
    rules = ("HP-02", "HP-13")
    positional = ("planet", "units")

    planet: PlanetId = field("Planet")
    units: CountsByTroopType = field("Troops", min_length=1)
    name: str = field("Name", "Empty: after the planet.", default="", max_length=MAX_NAME_LENGTH)

    @classmethod
    @field_suggestion("planet")
    def suggest_planet(cls, world: World) -> str | None:
        return find_first_id(planet for planet in world[Planet] if planet.owner and planet.population)

    @classmethod
    @field_suggestion("units")
    def suggest_units(cls, world: World) -> dict[str, int] | None:
        return {"standard": 1} if "standard" in world[TroopType] else None

    def apply(self, act: Act) -> None:
        world = act.world
        planet = world[Planet][self.planet]
        empire = world[Empire].get(planet.owner)
        if empire is None:
            raise RuleViolationError(say("{planet} belongs to no empire.", planet=planet.name), "HP-02")
        require_nonzero_count(self.units)
        require_population(act, planet, "HP-02")
        charge_treasury(
            act, empire, sum(world[TroopType][id].price * count for id, count in self.units.items()), "", "HP-13"
        )
        army = Army(
            name=self.name or naming.generate_army_name(world, empire.id, say("Levy of {planet}", planet=planet.name)),
            empire=empire.id,
            at=planet.id,
            units=self.units,
            posture=ArmyPosture.RAISING,
            wait=slots.RAISING_SLOTS,
        )
        limits.check_troop_dice_count(army.name, build_troop_counts(world, [army.units]))
        duplicate_reason = army.describe_duplicate_name()
        act.require(
            all(other.name != army.name for other in naming.list_side_armies(world, empire.id)), "", duplicate_reason
        )
        world[Army].add(army)
        if not planet.population:
            # A forced levy at population 0 completes immediately, because a pending one would be cancelled.
            army.posture, army.wait = ArmyPosture.READY, 0
            act.event(
                say("{name} is raised: {place}.", name=army.name, place=planet.name),
                "HP-02",
                audience=list_audience(act.world, [army.empire]),
            )
            return
        turn, slot = messages.compute_ready_time(world, army)
        text = say(
            "{name} is being raised: {place}. It is ready in turn {turn}, slot {slot}.",
            name=army.name,
            place=planet.name,
            turn=turn,
            slot=slot,
        )
        act.event(text, "HP-02", audience=list_audience(act.world, [army.empire]))


class DispatchArmy(Action):
    """Send an army to another planet, at the speed of its empire's drive."""

    verb = "dispatch"
    title = say("Send troops")
    rules = ("HP-02",)
    positional = ("army", "to")

    army: ArmyId = field("Army")
    to: PlanetId = field("Planet")

    def apply(self, act: Act) -> None:
        world = act.world
        army, destination = world[Army][self.army], world[Planet][self.to]
        origin, empire = world[Planet][army.at], world[Empire].get(army.empire)
        if empire is None or origin is destination:
            raise RuleViolationError(say("Only an empire's army can travel, and only to another planet."), "HP-02")
        delta_x, delta_y = abs(destination.x - origin.x), abs(destination.y - origin.y)
        speed = empire.drive * world.get_singleton(SpaceConstants).speed
        travel_slots = slots.compute_travel_slots(delta_x, delta_y, speed)
        working = say("√({across}² + {down}²) light years at {speed} a turn", across=delta_x, down=delta_y, speed=speed)
        act.add_step(say("Slots"), travel_slots, working, "HP-02")
        act.require(any(army.units.values()), "HP-02", say("{name} has no units.", name=army.name))
        require_army_present(act, army)
        commit_force(act, army)
        cancel_interventions(act, army)
        if army in list_invaders(world, origin):
            invasion.withdraw_invader(world, origin, army)
            others = [other for other in list_observers(world, origin) if other != empire.id]
            act.event(
                say("{name} withdraws from {planet}.", name=army.name, planet=origin.name),
                "HP-15",
                audience=list_audience(act.world, others),
            )
        army.at, army.posture, army.wait = destination.id, ArmyPosture.TRAVELLING, travel_slots
        turn, slot = messages.compute_ready_time(world, army)
        text = say(
            "{name} sets out for {place}, and arrives in turn {turn}, slot {slot}.",
            name=army.name,
            place=destination.name,
            turn=turn,
            slot=slot,
        )
        act.event(text, "HP-02", audience=list_audience(act.world, [army.empire]))


class InvadePlanet(Rolling):
    """Attack the defenders of the planet where an army stands. The planet falls when control reaches 100%."""

    verb = "invade"
    title = say("Invasion")
    rules = ("HP-13", "HP-14", "HP-15", "HP-16")
    positional = ("army",)

    army: ArmyId = field("Army")

    @classmethod
    @field_suggestion("army")
    def suggest_army(cls, world: World) -> str | None:
        return find_first_id(list_available_invaders(world))

    def apply(self, act: Act) -> None:
        army = commit_army(act, self.army)
        planet = act.world[Planet][army.at]
        if planet.owner == army.empire:
            raise RuleViolationError(
                say("{planet} is already on the side of {name}.", planet=planet.name, name=army.name), "HP-15"
            )
        world = act.world
        land_battle.require_possible_effect(
            act, GroundSide.from_army(world, army), GroundSide.from_planet(world, planet)
        )
        third_parties = [other for other in list_foreign_armies(world, planet) if other.empire != army.empire]
        if third_parties:
            act.add_step(say("Other armies here"), [other.name for other in third_parties], rule="HP-15")
        invasion.resolve_invasion(act, army)
        if army.id in world[Army]:
            for third_party in third_parties:
                _offer_intervention(act, third_party, army)


def _offer_intervention(act: Act, army: Army, invader: Army) -> None:
    """Ask the side of a third empire's `army` whether it attacks `invader` in this slot."""
    world = act.world
    if army.busy or army.empire is None or invader.empire in list_side_empires(world, army.empire):
        return
    question = say(
        "{invader} has invaded {planet}. Does {name} attack it?",
        invader=invader.name,
        planet=world[Planet].get_name(army.at),
        name=army.name,
    )
    answers = [
        create_answer("wait", say("Stay out of it")),
        create_answer("fight", say("Attack the invader"), AssaultArmy(army=army.id, enemy=invader.id)),
    ]
    side = world[Empire][army.empire].side
    act.create_stop(INTERVENTION_TOPIC, army, question, answers, side=side, asked=question, rule="HP-15")


class AssaultArmy(Rolling):
    """Fight a land battle between two armies on one planet, such as against partisans, rebels or an invader."""

    verb = "assault"
    title = say("Attack an army")
    rules = ("HP-13", "HP-14", "HP-16")
    positional = ("army", "enemy")

    army: ArmyId = field("Attacker")
    enemy: ArmyId = field("Defender")

    @classmethod
    @field_suggestion("enemy")
    def suggest_enemy(cls, world: World, army: str) -> str | None:
        return find_first_id(list_enemy_armies(world, world[Army][army]))

    @classmethod
    @field_choices("enemy")
    def list_enemies(cls, world: World, army: str) -> Ref:
        """Among armies with the same name, `enemy` means the one of another empire on the same planet."""
        return Ref(Army.table, among=[enemy.id for enemy in list_enemy_armies(world, world[Army][army])])

    def apply(self, act: Act) -> None:
        if self.army == self.enemy:
            raise RuleViolationError(say("That takes two different forces."))
        world = act.world
        army, enemy = commit_army(act, self.army), world[Army][self.enemy]
        attacker, defender = GroundSide.from_army(world, army), GroundSide.from_army(world, enemy)
        land_battle.add_land_odds_steps(act, attacker, defender)
        require_same_location(act, army.name, army.at, enemy.name, enemy.at, "HP-14")
        require_army_present(act, enemy)
        act.require(army.empire != enemy.empire, "HP-14", say("Both serve the same empire."))
        act.require(defender.unit_count, "HP-14", say("{name} has no units.", name=enemy.name))
        land_battle.require_possible_effect(act, attacker, defender)
        enemy.busy = True
        act.remove_stop(INTERVENTION_TOPIC, enemy)
        invasion.resolve_battle_on_planet(act, world[Planet][enemy.at], attacker, defender)
