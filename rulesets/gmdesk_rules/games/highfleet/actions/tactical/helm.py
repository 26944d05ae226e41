"""The action that gives one ship on the board its orders."""

from functools import lru_cache
from typing import Annotated

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling, WizardPage
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion, route_origin
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.hexes import Hex, Leg, walk_route
from gmdesk_rules.engine.state.collection_fields import ListField
from gmdesk_rules.engine.state.kinds import ChoiceField, FieldType, FixedField, Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.messages.tactical import REACHABLE_SHADE, describe_turn
from gmdesk_rules.games.highfleet.procedures.tactical.battle_context import BattleContext
from gmdesk_rules.games.highfleet.procedures.tactical.helm import execute_helm_orders
from gmdesk_rules.games.highfleet.procedures.tactical.turns import finish_action
from gmdesk_rules.games.highfleet.queries.sides import is_player
from gmdesk_rules.games.highfleet.queries.tactical.armament import list_missile_racks
from gmdesk_rules.games.highfleet.queries.tactical.board import BattleBoard, BoardShip, find_shown_battle
from gmdesk_rules.games.highfleet.queries.tactical.proposals import TurnPlanner, propose_orders
from gmdesk_rules.games.highfleet.rules.tactical.orders import HelmOrders
from gmdesk_rules.games.highfleet.state.arsenal import Element, Weapon
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle, BattleMissile, Combatant


class _ShipAction(Rolling):
    ship: Annotated[str, Ref(Combatant.table)] = field("Ship", "Its name on the board.")


class GiveHelmOrders(HelmOrders, _ShipAction):
    """Give a ship on the board its orders: it rotates, moves, fires and launches, in that order. For another order,
    give them in several commands. A ship of the master's starts from the proposal."""

    verb = "helm"
    title = say("Helm")
    rules = ("HF-27", "HF-28", "HF-29", "HF-30", "HF-31", "HF-32", "HF-35")
    positional = ("ship", "route")
    preview_pane = "battle"
    wizard_pages = (
        WizardPage(say("Move and fire"), ("ship", "route", "aim", "salvos", "aim2", "salvos2", "element")),
        WizardPage(say("More"), ("missiles", "targets", "rotate", "ram", "flares", "extinguish", "retreat", "towards")),
    )

    @classmethod
    @route_origin
    def get_ship_position(cls, world: World, ship: str) -> Hex:
        return world[Combatant][ship].at

    @classmethod
    @field_choices("ship")
    def list_battle_ships(cls, world: World) -> FieldType | None:
        if not (battle := find_shown_battle(world)):
            return None
        return Ref(Combatant.table, among=[combatant.id for combatant in world[Combatant].where(battle=battle.id)])

    @classmethod
    @field_choices("aim2", "salvos2")
    def hide_missing_secondary_battery(cls, world: World, ship: str) -> FieldType | None:
        return FixedField() if len(BoardShip(world, world[Combatant][ship]).batteries) <= 1 else None

    @classmethod
    @field_choices("missiles")
    def list_missiles_aboard(cls, world: World, ship: str) -> FieldType:
        racks = list_missile_racks(world, BoardShip(world, world[Combatant][ship]).vessel)
        return ListField(Ref(Weapon.table, among=[rack.weapon.id for rack in racks]))

    @classmethod
    @field_choices("targets")
    def list_missile_targets(cls, world: World, ship: str) -> FieldType:
        battle_id = world[Combatant][ship].battle
        ships, missiles = (
            world[Combatant].where(battle=battle_id, escaped=False),
            world[BattleMissile].where(battle=battle_id),
        )
        names = [*(other.name for other in ships), *(missile.name for missile in missiles)]
        return ListField(ChoiceField({name: name for name in names}, say("target")))

    @classmethod
    @field_suggestion("ship")
    def suggest_ship_without_orders(cls, world: World) -> str | None:
        battle = find_shown_battle(world)
        ships = world[Combatant].where(battle=battle.id, camp=battle.acting, escaped=False) if battle else []
        return next((combatant.id for combatant in sorted(ships, key=lambda combatant: combatant.effort.ordered)), None)

    @classmethod
    @field_suggestion("route")
    def suggest_route(cls, world: World, ship: str) -> list[Leg] | None:
        return _compute_proposal(world, ship, None).route or None

    @classmethod
    @field_suggestion("aim")
    def suggest_primary_aim(cls, world: World, ship: str, route: list[Leg] | None = None) -> int | None:
        return _propose_for_route(world, ship, route).aim

    @classmethod
    @field_suggestion("salvos")
    def suggest_primary_salvos(cls, world: World, ship: str, route: list[Leg] | None = None) -> int | None:
        return _propose_for_route(world, ship, route).salvos or None

    @classmethod
    @field_suggestion("aim2")
    def suggest_secondary_aim(cls, world: World, ship: str, route: list[Leg] | None = None) -> int | None:
        return _propose_for_route(world, ship, route).aim2

    @classmethod
    @field_suggestion("salvos2")
    def suggest_secondary_salvos(cls, world: World, ship: str, route: list[Leg] | None = None) -> int | None:
        return _propose_for_route(world, ship, route).salvos2 or None

    @classmethod
    @field_suggestion("element")
    def suggest_element(cls, world: World, ship: str, route: list[Leg] | None = None) -> Element | None:
        element = _propose_for_route(world, ship, route).element
        return None if element is Element.HULL else element

    @classmethod
    @field_suggestion("missiles")
    def suggest_missiles(cls, world: World, ship: str, route: list[Leg] | None = None) -> list[str] | None:
        return _propose_for_route(world, ship, route).missiles or None

    @classmethod
    @field_suggestion("targets")
    def suggest_targets(cls, world: World, ship: str, route: list[Leg] | None = None) -> list[str] | None:
        return _propose_for_route(world, ship, route).targets or None

    @classmethod
    @field_suggestion("rotate")
    def suggest_facing(cls, world: World, ship: str, route: list[Leg] | None = None) -> int | None:
        return _propose_for_route(world, ship, route).rotate

    @classmethod
    @field_suggestion("flares")
    def suggest_flares(cls, world: World, ship: str, route: list[Leg] | None = None) -> bool | None:
        return _propose_for_route(world, ship, route).flares or None

    @classmethod
    @field_suggestion("extinguish")
    def suggest_extinguisher_count(cls, world: World, ship: str, route: list[Leg] | None = None) -> int | None:
        return _propose_for_route(world, ship, route).extinguish or None

    @classmethod
    @field_suggestion("retreat")
    def suggest_retreat(cls, world: World, ship: str, route: list[Leg] | None = None) -> bool | None:
        return _propose_for_route(world, ship, route).retreat or None

    def apply(self, act: Act) -> None:
        combatant = act.world[Combatant][self.ship]
        context = BattleContext(act, act.world[Battle][combatant.battle])
        if not (unit := context.board.find_ship(combatant.id)):
            raise RuleViolationError(say("{ship} has left the board.", ship=combatant.name), "HF-35")
        reason = say("It is not the turn of {ship}. {turn}.", ship=unit.name, turn=describe_turn(context.battle))
        act.require(unit.camp is context.battle.acting, "HF-25", reason)
        if not (self.salvos or self.salvos2 or self.missiles):
            act.shade_hexes(
                context.board.find_reachable_hexes(unit, self.rotate or combatant.facing, unit.remaining_movement),
                REACHABLE_SHADE,
            )
        context.lists_line_of_fire, event_count = True, len(act.events)
        execute_helm_orders(context, unit, self)
        context.log.flush_line()
        if len(act.events) == event_count:
            context.log.add_ship_action(unit.name, say("holds its place"), "HF-27")
        finish_action(context)


def _propose_for_route(world: World, ship_id: str, route: list[Leg] | None) -> HelmOrders:
    return _compute_proposal(world, ship_id, tuple(route or ()))


@lru_cache(maxsize=4)
def _compute_proposal(world: World, ship: str, route: tuple[Leg, ...] | None) -> HelmOrders:
    """Return the proposed orders of `ship`, or those that suit the master's own `route`.

    The result is cached, because a form requests it once for each field.
    """
    combatant = world[Combatant][ship]
    if (
        is_player(world, combatant.side)
        or combatant.escaped
        or combatant.camp is not world[Battle][combatant.battle].acting
    ):
        return HelmOrders()
    board = BattleBoard(world, world[Battle][combatant.battle])
    [unit] = [unit for unit in board.units if unit.combatant is combatant]
    orders = propose_orders(board, unit)
    if route is not None and list(route) != orders.route:
        position = [combatant.at, *walk_route(combatant.at, route)][-1]
        orders = (
            TurnPlanner(board, unit).plan_orders_at_position(position, combatant.facing)
            if board.battle.contains_position(position)
            else HelmOrders()
        )
    return orders


ACTIONS = (GiveHelmOrders,)
