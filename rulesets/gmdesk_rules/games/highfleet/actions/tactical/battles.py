"""Actions that open a battle on the board, advance its turns, and end it."""

from typing import Annotated

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action, Rolling
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.collection_fields import ListField
from gmdesk_rules.engine.state.core import Stop
from gmdesk_rules.engine.state.kinds import FieldType, FixedField, Ref
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.messages.quantities import describe_hex_count
from gmdesk_rules.games.highfleet.messages.tactical import describe_battle
from gmdesk_rules.games.highfleet.procedures.tactical.aftermath import end_battle
from gmdesk_rules.games.highfleet.procedures.tactical.battle_context import BattleContext, show_battle
from gmdesk_rules.games.highfleet.procedures.tactical.opening import BattleParty, open_battle
from gmdesk_rules.games.highfleet.procedures.tactical.turns import (
    MAX_BATTLE_ROUND_COUNT,
    autoplay_battle,
    autoplay_rounds,
    end_turn,
    execute_proposed_orders,
    finish_action,
)
from gmdesk_rules.games.highfleet.queries.battles import list_combatants
from gmdesk_rules.games.highfleet.queries.locations import list_fleets_in_hex
from gmdesk_rules.games.highfleet.queries.sides import is_player
from gmdesk_rules.games.highfleet.queries.squadrons import build_squadron
from gmdesk_rules.games.highfleet.queries.tactical.board import find_shown_battle
from gmdesk_rules.games.highfleet.rules.tactical.deployment import get_approach_hour
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle, Camp, Combatant
from gmdesk_rules.games.highfleet.state.values import FleetId, ShipId


class OpenBattle(Rolling):
    """Open the tactical board for fleets that have met. The attackers move first, and the clock waits for the end."""

    verb = "battle"
    title = say("Battle on the board")
    rules = ("HF-25", "HF-46")
    positional = ("fleets", "enemies")
    is_slow = True

    fleets: list[FleetId] = field("Attackers", min_length=1)
    enemies: list[FleetId] = field("Defenders", min_length=1)
    ships: list[ShipId] = field("Ships that fight", "A fleet with none named sends all.", default_factory=list)
    whole: bool = field("To the end", "Yes: the proposals play both sides at once.", default=False)
    met: bool = field("A meeting", "Set by a meeting's stop. A forecast plays such a battle out.", default=False)

    @classmethod
    @field_suggestion("fleets")
    def suggest_attackers(cls, world: World) -> list[str] | None:
        answers = (answer for stop in world[Stop] for answer in stop.answers if answer.verb == cls.verb)
        for answer in answers:
            if all(id in world[Fleet] for id in answer.values["fleets"]):
                return list(answer.values["fleets"])
        return next(([fleet.id] for fleet in world[Fleet].where(parent=None) if fleet.met), None)

    @classmethod
    @field_suggestion("enemies")
    def suggest_defenders(cls, world: World, fleets: list[str]) -> list[str] | None:
        if not fleets:
            return None
        attacker = world[Fleet][fleets[0]]
        return [other.id for other in list_fleets_in_hex(world, attacker.at) if other.side != attacker.side] or None

    @classmethod
    @field_choices("met")
    def hide_meeting_flag(cls, world: World) -> FieldType:
        return FixedField()

    @classmethod
    @field_choices("ships")
    def list_present_ships(
        cls, world: World, fleets: list[str] | None = None, enemies: list[str] | None = None
    ) -> FieldType | None:
        fleet_ids = [*(fleets or ()), *(enemies or ())]
        ship_ids = [ship.id for id in fleet_ids for ship in world[Ship].where(fleet=id)]
        return ListField(Ref(Ship.table, among=ship_ids)) if fleet_ids else None

    def apply(self, act: Act) -> None:
        world = act.world
        attackers, defenders = ([world[Fleet][id] for id in dict.fromkeys(ids)] for ids in (self.fleets, self.enemies))
        for fleet in attackers:
            for opponent in defenders:
                if fleet is opponent or (fleet.side == opponent.side and fleet.mutinous == opponent.mutinous):
                    raise RuleViolationError(
                        say("{one} and {other} are on one side.", one=fleet.name, other=opponent.name), "HF-25"
                    )
        for fleet in (*attackers, *defenders):
            _require_at_battle(act, fleet, attackers[0])
        fleet_ids = {*self.fleets, *self.enemies}
        if foreign_ship_names := [
            world[Ship].get_name(id) for id in self.ships if world[Ship][id].fleet not in fleet_ids
        ]:
            raise RuleViolationError(say("Not in these fleets: {ships}.", ships=foreign_ship_names), "HF-25")
        sides = {Camp.ATTACKERS: attackers, Camp.DEFENDERS: defenders}
        parties = {camp: [self._build_party(act, fleet) for fleet in fleets] for camp, fleets in sides.items()}
        context = open_battle(act, parties)
        if self.whole or (self.met and not act.is_narrating):
            autoplay_battle(context)

    def _build_party(self, act: Act, fleet: Fleet) -> BattleParty:
        squadron = build_squadron(act.world, fleet)
        combat_ready = list_combatants(act.world, squadron)
        selected_vessels = [vessel for vessel in squadron.vessels if vessel.ship.id in self.ships]
        for vessel in selected_vessels:
            act.require(
                vessel in combat_ready, "HF-34", say("{ship} carries a wounded tarkhan.", ship=vessel.ship.name)
            )
        vessels = [vessel for vessel in selected_vessels or combat_ready if not vessel.is_destroyed]
        if not vessels or fleet.parent:
            raise RuleViolationError(say("{fleet} has no ship that can fight.", fleet=fleet.name), "HF-25")
        if engaged_names := [vessel.ship.name for vessel in vessels if act.world[Combatant].where(ship=vessel.ship.id)]:
            raise RuleViolationError(say("In a battle already: {ships}.", ships=engaged_names), "HF-25")
        return BattleParty(squadron, vessels)


def _require_at_battle(act: Act, fleet: Fleet, first: Fleet) -> None:
    if any(fleet.id in battle.fleets for battle in act.world[Battle]):
        raise RuleViolationError(say("In a battle already: {ships}.", ships=fleet.name), "HF-25")
    hexes = describe_hex_count(fleet.at.measure_distance(first.at))
    reason = say("{one} and {other} are {hexes} apart.", one=first.name, other=fleet.name, hexes=hexes)
    act.require(fleet.at == first.at or _have_swapped_hexes(first, fleet), "HF-25", reason)


def _have_swapped_hexes(fleet: Fleet, other: Fleet) -> bool:
    return (
        get_approach_hour(fleet) == fleet.at.compute_bearing(other.at) == other.heading_hour
        and fleet.at.measure_distance(other.at) == 1
    )


class _BattleAction(Rolling):
    def create_context(self, act: Act) -> BattleContext:
        """Return the context of the battle that the pane shows. Raise `RuleViolationError` if none is open."""
        if not (battle := find_shown_battle(act.world)):
            raise RuleViolationError(say("No battle is open. `battle` opens one."), "HF-25")
        return BattleContext(act, battle)


class EndTurn(_BattleAction):
    """End the turn on the board. Fires burn, retreats count on, and the other side's salvos and missiles fly."""

    verb = "next-turn"
    title = say("End the turn")
    rules = ("HF-25", "HF-29", "HF-30", "HF-32", "HF-35")
    preview_pane = "battle"

    proposed: bool | None = field(
        "Proposals", "Whether ships without orders follow them. Empty: only the master's do.", default=None
    )

    def apply(self, act: Act) -> None:
        context = self.create_context(act)
        sides = {unit.combatant.side for unit in context.board.units}
        if self.proposed is not False:
            execute_proposed_orders(
                context, {side for side in sides if self.proposed or not is_player(act.world, side)}
            )
        end_turn(context)
        finish_action(context)


class AutoplayBattle(_BattleAction):
    """Let the proposals play both sides: for some turns, or to the end of the battle."""

    verb = "autoplay"
    title = say("Play by proposals")
    rules = ("HF-25",)
    positional = ("turns",)
    is_slow = True

    turns: int | None = field(
        "Turns", "Of each side. Empty: to the end.", default=None, ge=1, le=MAX_BATTLE_ROUND_COUNT
    )

    def apply(self, act: Act) -> None:
        if self.turns:
            autoplay_rounds(self.create_context(act), self.turns)
        else:
            autoplay_battle(self.create_context(act))


class EndBattle(_BattleAction):
    """End the battle by a ruling, such as a surrender or a truce. The losers fall back, and fires go out."""

    verb = "end-battle"
    title = say("End the battle")
    rules = ("HF-25", "HF-35", "HF-36")
    positional = ("winner",)

    winner: Camp | None = field("Winner", "Empty: nobody.", default=None)

    def apply(self, act: Act) -> None:
        end_battle(self.create_context(act), self.winner)


class ShowBattle(Action):
    """Of several open battles, bring one onto the board. Turns are ended in the battle that is shown."""

    verb = "show-battle"
    title = say("Another battle")
    positional = ("battle",)

    battle: Annotated[str, Ref(Battle.table)] | None = field("Battle", "Its number. Empty: the next.", default=None)

    def apply(self, act: Act) -> None:
        battles, shown = act.world[Battle], find_shown_battle(act.world)
        if not shown:
            raise RuleViolationError(say("No battle is open. `battle` opens one."), "HF-25")
        battle = battles[self.battle or battles.ids[(battles.ids.index(shown.id) + 1) % len(battles)]]
        show_battle(act, battle)
        act.event(describe_battle(battle), "HF-25")


ACTIONS = (OpenBattle, EndTurn, AutoplayBattle, EndBattle, ShowBattle)
