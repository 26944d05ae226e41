"""Actions that appoint commanders and change their gold and reputation."""

from typing import Annotated, NamedTuple

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.core import Side, SideId
from gmdesk_rules.engine.state.kinds import ChoiceField, FieldType, Ref
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH, field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_signed, say
from gmdesk_rules.games.highfleet.messages.commanders import (
    describe_class_bonuses,
    describe_reputation,
    describe_starting_ships,
)
from gmdesk_rules.games.highfleet.procedures.morale import change_morale, check_mutiny
from gmdesk_rules.games.highfleet.procedures.shipbuilding import assign_flagship
from gmdesk_rules.games.highfleet.queries.sides import (
    find_commander,
    find_flagship_fleet,
    list_fleet_audience,
    list_loyal_fleets,
)
from gmdesk_rules.games.highfleet.rules.morale import (
    DECISION_POINTS,
    DecisionEffect,
    DecisionWeight,
    evaluate_decision,
    get_strain_threshold,
)
from gmdesk_rules.games.highfleet.state.commanders import (
    STARTING_GOLD,
    Commander,
    CommanderClass,
    CommanderStatus,
    Standing,
    Trait,
)
from gmdesk_rules.games.highfleet.state.fleets import Fleet
from gmdesk_rules.games.highfleet.state.values import MAX_GOLD, CommanderId, FleetId

type TraitId = Annotated[str, Ref(Trait.table)]


class _TraitPole(NamedTuple):
    """One end of a trait. `direction` is 1 for the high end and -1 for the low end."""

    trait: Trait
    direction: int
    name: str


def _index_trait_poles(world: World) -> dict[str, _TraitPole]:
    """Return both poles of each trait by the saved value of `manner`, such as `+mercy`."""
    poles = {}
    for trait in world[Trait]:
        poles[f"+{trait.id}"] = _TraitPole(trait, 1, trait.high)
        poles[f"-{trait.id}"] = _TraitPole(trait, -1, trait.low)
    return poles


class AppointCommander(Action):
    """Give a side its commander, with a class and 175,000 gold for a starting fleet."""

    verb = "commander"
    title = say("New commander")
    rules = ("HF-48", "HF-47")
    positional = ("side", "commander_class")

    side: SideId = field("Side")
    commander_class: Annotated[str, Ref(CommanderClass.table)] | None = field("Class", default=None)
    name: str = field("Name", "Empty: the side's.", default="", max_length=MAX_NAME_LENGTH)
    traits: dict[TraitId, Standing] = field(
        "Traits", "Such as Mercy: 2, Daring: -1. 2 and -2 are extreme.", default_factory=dict
    )

    @classmethod
    @field_suggestion("side")
    def suggest_side(cls, world: World) -> str | None:
        return next((side.id for side in world[Side] if side.player and not find_commander(world, side.id)), None)

    @classmethod
    @field_suggestion("commander_class")
    def suggest_commander_class(cls, world: World) -> str | None:
        return next(iter(world[CommanderClass].ids), None)

    def apply(self, act: Act) -> None:
        world, side = act.world, act.world[Side][self.side]
        if existing := find_commander(world, side.id):
            raise RuleViolationError(
                say("{side} already has a commander, {name}.", side=side.name, name=existing.name), "HF-48"
            )
        commander = Commander(
            name=self.name or side.name, side=side.id, commander_class=self.commander_class, traits=self.traits
        )
        world[Commander].add(commander)
        assign_flagship(world, side.id)
        act.add_step(say("Gold"), STARTING_GOLD, rule="HF-48")
        if commander_class := world[CommanderClass].get(self.commander_class):
            act.add_step(say("Bonuses"), list(describe_class_bonuses(commander_class)) or say("none"))
            act.add_step(say("Starting ships"), describe_starting_ships(world, commander_class))
        act.event(say("{name} takes command.", name=commander.name), "HF-48")


class CommanderAction(Action):
    commander: CommanderId = field("Commander")

    @classmethod
    @field_suggestion("commander")
    def suggest_commander(cls, world: World) -> str | None:
        return next(iter(world[Commander].ids), None)


class JudgeDecision(CommanderAction):
    """Judge a commander's decision. In character it raises morale; against it, it costs morale and reputation."""

    verb = "deed"
    title = say("Judge a decision")
    rules = ("HF-47", "HF-46")
    positional = ("commander", "manner", "weight")

    manner: str = field("The decision was", "One end of a trait, such as merciful or cruel.")
    weight: DecisionWeight = field("Weight", default=DecisionWeight.MODERATE)
    fleet: FleetId | None = field("Fleet", "Whose morale it moves. Empty: the flagship's.", default=None)
    gain: int | None = field("Most morale gained", "Empty: all that the trait allows.", default=None, ge=0, le=4)

    @classmethod
    @field_suggestion("manner")
    def suggest_manner(cls, world: World) -> str | None:
        return next(iter(_index_trait_poles(world)), None)

    @classmethod
    @field_choices("manner")
    def list_trait_poles(cls, world: World) -> FieldType:
        return ChoiceField({key: pole.name for key, pole in _index_trait_poles(world).items()}, say("end of a trait"))

    def apply(self, act: Act) -> None:
        world = act.world
        commander = world[Commander][self.commander]
        trait, direction, manner = _index_trait_poles(world)[self.manner]
        effect = self._update_reputation(act, commander, trait, direction)
        change = effect.morale_change if self.gain is None else min(effect.morale_change, self.gain)
        act.require(commander.health is not CommanderStatus.DEAD, "HF-34", say("{name} is dead.", name=commander.name))
        fleet = self._find_affected_fleet(act, commander)
        if fleet:
            morale_before = fleet.morale
            change_morale(act, fleet, change, "HF-47")
            change = fleet.morale - morale_before
            if fleet.side != commander.side:
                news = say(
                    "{fleet}: morale {change}, now {morale}.",
                    fleet=fleet.name,
                    change=format_signed(change),
                    morale=fleet.morale,
                )
                act.event(news, "HF-47", audience=list_fleet_audience(world, fleet))
        text = say(
            "{name} makes a decision: {manner}. Morale {change}; reputation: {reputation}.",
            name=commander.name,
            manner=manner,
            change=format_signed(change if fleet else 0),
            reputation=describe_reputation(trait, effect.standing),
        )
        act.event(text, "HF-47", audience=[commander.side])
        if fleet:
            check_mutiny(act, fleet)

    def _update_reputation(self, act: Act, commander: Commander, trait: Trait, direction: int) -> DecisionEffect:
        standing, strain = commander.traits.get(trait.id, 0), commander.strain.pop(trait.id, 0)
        effect = evaluate_decision(standing, strain, direction, self.weight)
        act.add_step(trait.name, describe_reputation(trait, standing))
        if standing * direction < 0:
            points = DECISION_POINTS[self.weight]
            working = say(
                "{before} + {points}; {needed} shift the trait",
                before=strain,
                points=points,
                needed=get_strain_threshold(standing),
            )
            act.add_step(say("Points against"), strain + points, working, "HF-47")
        commander.traits[trait.id] = effect.standing
        if effect.strain:
            commander.strain[trait.id] = effect.strain
        return effect

    def _find_affected_fleet(self, act: Act, commander: Commander) -> Fleet | None:
        world = act.world
        loyal_fleets = list_loyal_fleets(world, commander.side)
        fleet = (
            world[Fleet].get(self.fleet) or find_flagship_fleet(world, commander.side) or next(iter(loyal_fleets), None)
        )
        if fleet and fleet not in loyal_fleets:
            act.require(False, "HF-47", say("{fleet} does not obey {name}.", fleet=fleet.name, name=commander.name))
        return fleet


class SetReputation(CommanderAction):
    """Set where a commander stands on a trait, and restart the count of points against it."""

    verb = "reputation"
    title = say("Set a trait")
    rules = ("HF-47",)
    positional = ("commander", "trait", "standing")
    is_override = True

    trait: TraitId = field("Trait")
    standing: Standing = field("Standing", "2 and -2 are extreme, 1 and -1 moderate, 0 no reputation.")

    def apply(self, act: Act) -> None:
        commander, trait = act.world[Commander][self.commander], act.world[Trait][self.trait]
        commander.traits[trait.id] = self.standing
        commander.strain.pop(trait.id, None)
        reputation = describe_reputation(trait, self.standing)
        act.event(
            say("{name}, {trait}: {reputation}.", name=commander.name, trait=trait.name, reputation=reputation), "HF-47"
        )


class ChangeGold(CommanderAction):
    """Give a commander gold, or with a minus take it, and tell his side."""

    verb = "gold"
    title = say("Give or take gold")
    rules = ("HF-48",)
    positional = ("commander", "amount")

    amount: int = field("Amount", ge=-MAX_GOLD, le=MAX_GOLD)

    def apply(self, act: Act) -> None:
        commander = act.world[Commander][self.commander]
        reason = say("{name} has only {gold} gold.", name=commander.name, gold=commander.gold)
        act.require(self.amount >= min(0, -commander.gold), "HF-48", reason)
        commander.gold += self.amount
        text = say(
            "{name}: gold {change}, now {gold}.",
            name=commander.name,
            change=format_signed(self.amount),
            gold=commander.gold,
        )
        act.event(text, "HF-48", audience=[commander.side])


ACTIONS = (AppointCommander, JudgeDecision, SetReputation, ChangeGold)
