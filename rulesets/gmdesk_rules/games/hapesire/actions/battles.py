"""Opening a space battle, fighting its stages, and leaving it."""

from collections.abc import Iterable

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, Rolling
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.actions.suggestions import find_first_id
from gmdesk_rules.games.hapesire.procedures.forces import commit_force, require_same_location
from gmdesk_rules.games.hapesire.procedures.manoeuvres import exchange_long_range_fire
from gmdesk_rules.games.hapesire.procedures.records import log_engagement
from gmdesk_rules.games.hapesire.procedures.space_battle import SpaceBattleContext
from gmdesk_rules.games.hapesire.queries import limits, naming
from gmdesk_rules.games.hapesire.queries.combatants import SpaceCombatant
from gmdesk_rules.games.hapesire.queries.fleets import find_active_battle
from gmdesk_rules.games.hapesire.state.battles import BattleForce, SpaceBattle
from gmdesk_rules.games.hapesire.state.calendar import SpaceCalendar
from gmdesk_rules.games.hapesire.state.forces import Armada
from gmdesk_rules.games.hapesire.state.values import ArmadaId, BattleId


class CorneredSide(Choice):
    NEITHER = "neither"
    ATTACKER = "attacker"
    DEFENDER = "defender"
    BOTH = "both sides"


def _list_available_enemies(armada: Armada, candidates: Iterable[Armada]) -> list[Armada]:
    """Return the `candidates` of other empires that have ships and have not fought in this slot."""
    return [other for other in candidates if other.empire != armada.empire and other.ships and not other.busy]


class StartBattle(Rolling):
    """Open a space battle between two armadas, for manoeuvres and stages to follow, or fight it whole at once."""

    verb = "clash"
    title = say("Space battle")
    rules = ("HP-02", "HP-03", "HP-04", "HP-05", "HP-06", "HP-07", "HP-08", "HP-09")
    positional = ("attacker", "defender")

    attacker: ArmadaId = field("Attacker")
    defender: ArmadaId = field("Defender")
    cornered: CorneredSide = field("Cannot retreat", default=CorneredSide.NEITHER)
    barrage: bool = field("Long-range fire", default=False)
    whole: bool = field("To the end", "Fight all the stages now.", default=False)

    @classmethod
    @field_suggestion("attacker")
    def suggest_attacker(cls, world: World) -> str | None:
        armadas_by_planet = world[Armada].group_by("at")
        return find_first_id(
            armada
            for armada in world[Armada]
            if armada.ships and not armada.busy and _list_available_enemies(armada, armadas_by_planet[armada.at])
        )

    @classmethod
    @field_suggestion("defender")
    def suggest_defender(cls, world: World, attacker: str) -> str | None:
        armada = world[Armada][attacker]
        local_enemies = _list_available_enemies(armada, world[Armada].where(at=armada.at))
        return find_first_id(local_enemies or _list_available_enemies(armada, world[Armada]))

    @classmethod
    @field_choices("defender")
    def list_defenders(cls, world: World, attacker: str) -> Ref:
        """The armadas at the attacker's planet are offered first."""
        local_ids = [armada.id for armada in world[Armada].where(at=world[Armada][attacker].at)]
        return Ref(Armada.table, among=[id for id in dict.fromkeys(local_ids + world[Armada].ids) if id != attacker])

    def apply(self, act: Act) -> None:
        if self.attacker == self.defender:
            raise RuleViolationError(say("That takes two different forces."))
        attacker, defender = act.world[Armada][self.attacker], act.world[Armada][self.defender]
        for armada in (attacker, defender):
            if not any(armada.ships.values()):
                raise RuleViolationError(say("{name} has no ships.", name=armada.name), "HP-03")
            limits.check_armada_size(act.world, armada)
            if find_active_battle(act.world, armada.id):
                raise RuleViolationError(say("{name} is in a battle.", name=armada.name), "HP-03")
        context = SpaceBattleContext(act, self._create_battle(act.world, attacker, defender))
        require_same_location(act, attacker.name, attacker.at, defender.name, defender.at, "HP-03")
        act.require(attacker.empire != defender.empire, "HP-03", say("Both serve the same empire."))
        commit_force(act, attacker)
        commit_force(act, defender)
        if not (self.whole or self.barrage):
            context.add_odds_steps()
            act.record_outcome(say("Space battle won by"), say("nobody yet: “To the end” fights its stages"))
        location = messages.format_location(act.world, defender.at)
        text = say(
            "{attacker} attacks {defender}: {place}.",
            attacker=context.attacker.name,
            defender=context.defender.name,
            place=location,
        )
        log_engagement(act, [attacker.empire, defender.empire], text, "HP-03")
        if self.barrage:
            exchange_long_range_fire(context, context.attacker)
        if self.whole:
            context.fight_stages(to_the_end=True)
        context.save_state()

    def _create_battle(self, world: World, attacker: Armada, defender: Armada) -> SpaceBattle:
        def create_force(armada: Armada, name: str, role: CorneredSide) -> BattleForce:
            cornered = self.cornered in (role, CorneredSide.BOTH)
            return BattleForce(name=name, started=sum(armada.ships.values()), cornered=cornered)

        empires = attacker.empire, defender.empire
        names = messages.disambiguate_names(world, (attacker.name, defender.name), empires)
        battle = SpaceBattle(
            name=naming.generate_battle_name(world, names, empires),
            turn=world.get_singleton(SpaceCalendar).turn,
            aggressor=attacker.empire,
            opponent=defender.empire,
            attacker=attacker.id,
            defender=defender.id,
            attack=create_force(attacker, names[0], CorneredSide.ATTACKER),
            defence=create_force(defender, names[1], CorneredSide.DEFENDER),
        )
        return world[SpaceBattle].add(battle)


class FightStage(Rolling):
    """Fight the next stage of a space battle, or all that are left."""

    verb = "stage"
    title = say("Fight a stage")
    rules = ("HP-03", "HP-04", "HP-05", "HP-06", "HP-07", "HP-08")
    positional = ("battle",)

    battle: BattleId = field("Space battle")
    whole: bool = field("To the end", "Fight all the stages now.", default=False)

    @classmethod
    @field_suggestion("battle")
    def suggest_battle(cls, world: World) -> str | None:
        return find_first_id(world[SpaceBattle].where(over=False))

    @classmethod
    @field_choices("battle")
    def list_active_battles(cls, world: World) -> Ref:
        return Ref(SpaceBattle.table, among=[battle.id for battle in world[SpaceBattle].where(over=False)])

    def apply(self, act: Act) -> None:
        battle = act.world[SpaceBattle][self.battle]
        if battle.over:
            raise RuleViolationError(say("That battle is over."), "HP-03")
        context = SpaceBattleContext(act, battle)
        for side in context.sides:
            if side.armada and self.whole:
                limits.check_armada_size(act.world, side.armada)
        context.fight_stages(to_the_end=self.whole)
        context.save_state()


class BattleAction(Action):
    """Base class of the actions that `armada` performs in its active battle."""

    armada: ArmadaId = field("Armada")

    @classmethod
    @field_suggestion("armada")
    def suggest_armada(cls, world: World) -> str | None:
        return next(iter(cls._list_fighting_armada_ids(world)), None)

    @classmethod
    @field_choices("armada")
    def list_fighting_armadas(cls, world: World) -> Ref:
        return Ref(Armada.table, among=cls._list_fighting_armada_ids(world))

    @staticmethod
    def _list_fighting_armada_ids(world: World) -> list[str]:
        return [
            id for battle in world[SpaceBattle].where(over=False) for id in (battle.attacker, battle.defender) if id
        ]

    def apply(self, act: Act) -> None:
        battle = find_active_battle(act.world, self.armada)
        if battle is None:
            raise RuleViolationError(
                say("{name} is in no battle.", name=act.world[Armada].get_name(self.armada)), "HP-03"
            )
        context = SpaceBattleContext(act, battle)
        self.apply_in_battle(context, context.attacker if battle.attacker == self.armada else context.defender)
        context.save_state()

    def apply_in_battle(self, context: SpaceBattleContext, own: SpaceCombatant) -> None:
        """Apply the action for the side `own`. The caller saves `context` afterwards."""
        raise NotImplementedError


class RetreatFromBattle(BattleAction):
    """Give up a space battle and retreat to deep space."""

    verb = "disengage"
    title = say("Retreat from a battle")
    rules = ("HP-03",)
    positional = ("armada",)

    def apply_in_battle(self, context: SpaceBattleContext, own: SpaceCombatant) -> None:
        context.act.require(not own.force.cornered, "HP-03", say("{name} cannot retreat.", name=own.name))
        context.act.require(context.battle.stage, "HP-03", say("A retreat comes only after stage one."))
        context.end_with_retreat(own, "HP-03")
