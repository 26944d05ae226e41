"""Open a battle and deploy the fleets' ships on its board (HF-25)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.hexes import Hex, get_opposite_hour
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.highfleet.messages.tactical import describe_turn, list_public_names
from gmdesk_rules.games.highfleet.procedures import alarms, meetings
from gmdesk_rules.games.highfleet.procedures.battles import apply_battle_morale_loss
from gmdesk_rules.games.highfleet.procedures.tactical.battle_context import BattleContext
from gmdesk_rules.games.highfleet.queries.sides import is_player
from gmdesk_rules.games.highfleet.rules.elements import Vessel
from gmdesk_rules.games.highfleet.rules.squadrons import Squadron, compute_proportional_share
from gmdesk_rules.games.highfleet.rules.tactical.deployment import (
    assign_entry_hours,
    assign_ship_numbers,
    choose_side_letter,
    find_deployment_hex,
    get_approach_hour,
)
from gmdesk_rules.games.highfleet.rules.tactical.geometry import compute_hull_hexes
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle, Camp, Combatant
from gmdesk_rules.games.highfleet.state.tactical.settings import BoardRules
from gmdesk_rules.games.highfleet.state.timers import Timer


class BattleParty(NamedTuple):
    """A fleet, and those of its ships that fight."""

    squadron: Squadron
    vessels: Sequence[Vessel]


def open_battle(act: Act, camps: Mapping[Camp, Sequence[BattleParty]]) -> BattleContext:
    world, rules = act.world, act.world.get_singleton(BoardRules)
    fleets = {camp: [party.squadron.fleet for party in parties] for camp, parties in camps.items()}
    battle = Battle(
        at=fleets[Camp.ATTACKERS][0].at,
        columns=rules.columns,
        rows=rules.rows,
        fleets={fleet.id: camp for camp in camps for fleet in fleets[camp]},
        watchers={fleet.side: camp for camp in camps for fleet in fleets[camp] if not fleet.mutinous},
        titles={
            camp: list(dict.fromkeys(world[Side].get_name(fleet.side) for fleet in fleets[camp])) for camp in camps
        },
        entered={camp: sum(len(party.vessels) for party in parties) for camp, parties in camps.items()},
    )
    world[Battle].add(battle)
    names, hours = _assign_board_names(act, camps), assign_entry_hours(fleets)
    occupied: set[Hex] = set()
    for camp, parties in camps.items():
        for party in parties:
            _deploy_party(act, battle, camp, party, hours[party.squadron.fleet.id], names, occupied)
        for fleet in fleets[camp]:
            # Fleets that met while swapping hexes fight in one of the two.
            fleet.at = battle.at
            apply_battle_morale_loss(act, fleet)
            for opponent in fleets[camp.other]:
                meetings.remove_meeting_stop(act, fleet, opponent)
                world[Timer].remove(alarms.build_detection_timer_id(opponent.address, fleet.address))
    context = BattleContext(act, battle)
    text = say(
        "Battle at {hex}: {attackers} against {defenders}.",
        hex=str(battle.at),
        attackers=list_public_names(context.board.list_camp_ships(Camp.ATTACKERS)),
        defenders=list_public_names(context.board.list_camp_ships(Camp.DEFENDERS)),
    )
    context.log.add_event(text, "HF-25")
    context.log.add_event(describe_turn(battle), "HF-25")
    context.log.flush_line()
    return context


def _assign_board_names(act: Act, camps: Mapping[Camp, Sequence[BattleParty]]) -> dict[str, str]:
    """Return each ship's name on the board, by ship id."""
    vessels_by_owner: dict[tuple[Camp, str], list[Vessel]] = {}
    for camp, parties in camps.items():
        for party in parties:
            vessels_by_owner.setdefault((camp, party.squadron.fleet.side), []).extend(party.vessels)
    players = {side for _, side in vessels_by_owner if is_player(act.world, side)}
    names: dict[str, str] = {}
    letters: list[str] = []
    for (_, side), vessels in vessels_by_owner.items():
        letters.append(choose_side_letter(act.world[Side].get_name(side), letters))
        numbers = assign_ship_numbers([vessel.ship.name for vessel in vessels], keep_pennants=players <= {side})
        names |= {vessel.ship.id: f"{letters[-1]}-{number}" for vessel, number in zip(vessels, numbers, strict=True)}
    return names


def _deploy_party(
    act: Act,
    battle: Battle,
    camp: Camp,
    party: BattleParty,
    entry_hour: int,
    names: Mapping[str, str],
    occupied: set[Hex],
) -> None:
    fleet, inward = party.squadron.fleet, get_opposite_hour(entry_hour)
    for ship, design in party.vessels:
        if (position := find_deployment_hex(battle, entry_hour, design.size, occupied)) is None:
            reason = say("The board has no room for {ship}. `edit board rules` makes it larger.", ship=ship.name)
            raise RuleViolationError(reason, "HF-25")
        occupied.update(compute_hull_hexes(position, inward, design.size))
        combatant = Combatant(
            name=names[ship.id],
            battle=battle.id,
            ship=ship.id,
            side=fleet.side,
            camp=camp,
            at=position,
            facing=inward,
            aim=inward,
            aim2=inward,
            fuel=compute_proportional_share(fleet.fuel, design.tanks, party.squadron.tank_capacity),
            extinguishers=design.size * act.world.get_singleton(BoardRules).extinguishers,
            towards=get_approach_hour(fleet) or entry_hour,
        )
        act.world[Combatant].add(combatant)
