"""The manoeuvres that come before a battle's first stage."""

from gmdesk_rules.engine.actions.action import Rolling
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.kinds import Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.hapesire.actions.battles import BattleAction
from gmdesk_rules.games.hapesire.messages import format_verdict
from gmdesk_rules.games.hapesire.procedures import manoeuvres
from gmdesk_rules.games.hapesire.procedures.fleets import replace_ship
from gmdesk_rules.games.hapesire.procedures.skill_tests import (
    SkillTest,
    add_contest_steps,
    compute_contest_chance,
    require_nonzero_chance,
    roll_contest,
)
from gmdesk_rules.games.hapesire.procedures.space_battle import SpaceBattleContext
from gmdesk_rules.games.hapesire.queries.combatants import SpaceCombatant, build_combatants
from gmdesk_rules.games.hapesire.queries.fleets import find_active_battle
from gmdesk_rules.games.hapesire.rules.ships import SQUADRON_CRAFT, StarshipState
from gmdesk_rules.games.hapesire.state.battles import BattleDuty
from gmdesk_rules.games.hapesire.state.catalogue import StarshipDesign
from gmdesk_rules.games.hapesire.state.values import DesignId, Modifier


def _require_before_first_stage(context: SpaceBattleContext) -> None:
    text = say("Manoeuvres come before stage one. Stages fought: {stage}.", stage=context.battle.stage)
    context.act.require(not context.battle.stage, "HP-03", text)


def _require_available_ships(world: World, side: SpaceCombatant, design_id: str, rule: str) -> list[StarshipState]:
    """Return the available ships of `design_id` in hit order. Raise `RuleViolationError` if there are none."""
    ships = side.list_available_ships(design_id)
    if not ships:
        raise RuleViolationError(
            say("{name} has no {ship} in the line.", name=side.name, ship=world[StarshipDesign].get_name(design_id)),
            rule,
        )
    return ships


def _list_available_designs(world: World, armada_id: str | None, *, of_enemy: bool = False) -> list[StarshipDesign]:
    """Return the designs of the available ships of the armada `armada_id`, or of its enemy, in its active battle."""
    battle = find_active_battle(world, armada_id) if armada_id else None
    if battle is None:
        return []
    attacker, defender = build_combatants(world, battle)
    own, enemy = (attacker, defender) if battle.attacker == armada_id else (defender, attacker)
    return list(dict.fromkeys(ship.design for ship in (enemy if of_enemy else own).list_available_ships()))


def _find_strongest_hull(designs: list[StarshipDesign]) -> str | None:
    """Return the id of the design with the highest hull strength, or None if `designs` is empty."""
    return max(designs, key=lambda design: design.hull).id if designs else None


class ShipManoeuvre(BattleAction, Rolling):
    """Base class of one-ship manoeuvres: the least damaged `ship` of its design against the most damaged target."""

    ship: DesignId = field("Ship")

    @classmethod
    @field_choices("ship")
    def list_own_designs(cls, world: World, armada: str | None = None) -> Ref:
        return Ref(StarshipDesign.table, among=[design.id for design in _list_available_designs(world, armada)])


class FireAtLongRange(BattleAction, Rolling):
    """Exchange long-range fire: a stage without Small ships, in which only the losses count."""

    verb = "barrage"
    title = say("Long-range fire")
    rules = ("HP-09", "HP-11")
    positional = ("armada",)

    position: bool = field("Take a position", "Large ships test War to fire unanswered.", default=False)
    bonus: Modifier = field("Bonus", default=0)

    def apply_in_battle(self, context: SpaceBattleContext, own: SpaceCombatant) -> None:
        _require_before_first_stage(context)
        manoeuvres.exchange_long_range_fire(context, own, positioning=self.position, bonus=self.bonus)


class BoardShips(ShipManoeuvre):
    """Board enemy ships, as many as the boarder has Focus. It then deals no losses in either stage."""

    verb = "boarding"
    title = say("Boarding")
    rules = ("HP-10",)
    positional = ("armada", "ship", "targets")

    targets: list[DesignId] = field("Targets", "Empty: one ship at random.", default_factory=list, max_length=100)
    bonus: Modifier = field("Bonus", default=0)

    @classmethod
    @field_suggestion("ship")
    def suggest_boarder(cls, world: World, armada: str) -> str | None:
        best = max(_list_available_designs(world, armada), key=lambda design: (design.kits, design.focus), default=None)
        return best.id if best else None

    @classmethod
    @field_suggestion("targets")
    def suggest_targets(cls, world: World, armada: str | None = None) -> list[str]:
        designs = _list_available_designs(world, armada, of_enemy=True)
        return [design.id for design in designs if design.size not in SQUADRON_CRAFT][:1]

    def apply_in_battle(self, context: SpaceBattleContext, own: SpaceCombatant) -> None:
        act, enemy = context.act, context.get_enemy(own)
        boarder = _require_available_ships(act.world, own, self.ship, "HP-10")[-1]
        design = boarder.design

        def can_capture(target: StarshipState) -> bool:
            return (
                compute_contest_chance(*manoeuvres.build_boarding_tests(context, own, boarder, target, self.bonus)) > 0
            )

        _require_before_first_stage(context)
        act.require(design.kits, "HP-10", say("{ship} has no boarding kits.", ship=design.name))
        target_count = len(self.targets) or 1
        too_many_reason = say(
            "Targets: {wanted}, but {ship} has Focus {focus}.",
            wanted=target_count,
            ship=design.name,
            focus=design.focus,
        )
        act.require(target_count <= design.focus, "HP-10", too_many_reason)
        for id in self.targets:
            ships = _require_available_ships(act.world, enemy, id, "HP-10")
            act.require(ships[0].design.size not in SQUADRON_CRAFT, "HP-10", say("Fighters cannot be boarded."))
            require_nonzero_chance(act, can_capture(ships[0]), "HP-10")
        replace_ship(own, boarder, boarder.with_duty(BattleDuty.BOARDING))
        if not self.targets:
            ships = [ship for ship in enemy.list_available_ships() if ship.design.size not in SQUADRON_CRAFT]
            if not ships:
                raise RuleViolationError(say("Fighters cannot be boarded."), "HP-10")
            require_nonzero_chance(act, any(map(can_capture, ships)), "HP-10")
            manoeuvres.board_ship(
                context, own, boarder, manoeuvres.roll_boarding_target(context, own, ships), self.bonus
            )
        for id in self.targets:
            # An earlier target may have been the last ship of this design.
            for target in enemy.list_available_ships(id)[:1]:
                manoeuvres.board_ship(context, own, boarder, target, self.bonus)


class RamShip(ShipManoeuvre):
    """Ram an enemy ship. A rammer that misses is out of the battle."""

    verb = "ramming"
    title = say("Ramming")
    rules = ("HP-11", "HP-12")
    positional = ("armada", "ship", "target")

    target: DesignId = field("Target")
    bonus: Modifier = field("Bonus", default=0)

    @classmethod
    @field_suggestion("ship")
    def suggest_rammer(cls, world: World, armada: str) -> str | None:
        return _find_strongest_hull(_list_available_designs(world, armada))

    @classmethod
    @field_suggestion("target")
    def suggest_target(cls, world: World, armada: str) -> str | None:
        return _find_strongest_hull(_list_available_designs(world, armada, of_enemy=True))

    @classmethod
    @field_choices("target")
    def list_enemy_designs(cls, world: World, armada: str | None = None) -> Ref:
        designs = _list_available_designs(world, armada, of_enemy=True)
        return Ref(StarshipDesign.table, among=[design.id for design in designs])

    def apply_in_battle(self, context: SpaceBattleContext, own: SpaceCombatant) -> None:
        rammer = _require_available_ships(context.act.world, own, self.ship, "HP-12")[-1]
        target = _require_available_ships(context.act.world, context.get_enemy(own), self.target, "HP-12")[0]
        _require_before_first_stage(context)
        manoeuvres.ram_ship(context, own, rammer, target, self.bonus)


class AttemptManoeuvre(BattleAction, Rolling):
    """Roll the opposed War test of a manoeuvre that a player has thought up. What it gains is for you to rule."""

    verb = "gambit"
    title = say("Other manoeuvre")
    rules = ("HP-11",)
    positional = ("armada",)

    speed: bool = field("Rests on speed", "Size, fighters and drives then count.", default=True)
    bonus: Modifier = field("Bonus", default=0)

    def apply_in_battle(self, context: SpaceBattleContext, own: SpaceCombatant) -> None:
        enemy = context.get_enemy(own)
        challenger, defender = SkillTest.from_empire(own.empire), SkillTest.from_empire(enemy.empire)
        if self.speed:
            challenger, defender = manoeuvres.build_speed_tests(
                own, manoeuvres.find_slowest_size_in_line(own), enemy, manoeuvres.find_slowest_size_in_line(enemy)
            )
        challenger = challenger.with_modifier(say("situation"), self.bonus)
        chance = add_contest_steps(context.act, say("Chance"), challenger, defender, "HP-11")
        _require_before_first_stage(context)
        require_nonzero_chance(context.act, chance, "HP-11")
        is_success = roll_contest(context.act, challenger, defender, "HP-11")
        context.act.record_outcome(self.title, format_verdict(is_success))
        text = say("{name} tries a manoeuvre: {verdict}.", name=own.name, verdict=format_verdict(is_success))
        context.act.event(text, "HP-11", Severity.GOOD if is_success else Severity.BAD, audience=context.audience)
