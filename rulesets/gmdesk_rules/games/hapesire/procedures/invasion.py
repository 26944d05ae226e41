"""Invasions: the defenders' losses, the invaders' control, and the fall of a planet (HP-15)."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.hapesire.procedures.allegiance import break_relation, transfer_planet
from gmdesk_rules.games.hapesire.procedures.land_battle import GroundSide, add_land_odds_steps, fight_land_battle
from gmdesk_rules.games.hapesire.procedures.records import log_engagement
from gmdesk_rules.games.hapesire.queries import naming
from gmdesk_rules.games.hapesire.queries.armies import (
    count_defenders,
    count_fallen_defenders,
    list_invaders,
    list_invading_armies,
    list_observers,
)
from gmdesk_rules.games.hapesire.queries.empires import list_audience
from gmdesk_rules.games.hapesire.rules import ground
from gmdesk_rules.games.hapesire.state.forces import Army, ArmyPosture
from gmdesk_rules.games.hapesire.state.planets import Planet, Standing


def resolve_invasion(act: Act, army: Army) -> None:
    """Fight `army` against the defenders of its planet, update control, and capture the planet at 100%."""
    world = act.world
    planet = world[Planet][army.at]
    if not army.is_present:
        army.posture, army.wait = ArmyPosture.READY, 0
    attacker, defender = GroundSide.from_army(world, army), GroundSide.from_planet(world, planet)
    count_before, observers = defender.unit_count, list_observers(world, planet)
    reset_losses_if_restored(world, planet)
    if count_before:
        add_land_odds_steps(
            act, attacker, defender, losses_to_capture=ground.compute_losses_to_capture(planet.fallen, count_before)
        )
        fight_land_battle(act, planet, attacker, defender)
    count_after = defender.unit_count
    record_losses(planet, count_before, count_after)
    if army.empire and planet.owner is None and planet.population:
        break_relation(act, planet, army.empire, Standing.HOSTILE, "HP-15")
    fate_question = say("Fate of {planet}", planet=planet.name)
    if not attacker.unit_count:
        act.record_outcome(fate_question, say("the invaders are wiped out"))
        return
    planet.earlier_invaders = [other.id for other in list_invaders(world, planet) if other is not army]
    planet.invader = army.id
    control_percent = ground.compute_control_percent(planet.fallen, count_after)
    working = f"{planet.fallen}/{planet.fallen + count_after} × √2" if count_before else ""
    act.add_step(say("Control"), f"{control_percent}%", working, "HP-15")
    act.record_outcome(fate_question, say("still contested") if control_percent < 100 else say("taken"))
    if control_percent < 100:
        text = say("{name} holds {control}% of {planet}.", name=army.name, control=control_percent, planet=planet.name)
        act.event(text, "HP-15", audience=list_audience(act.world, observers))
    else:
        _capture_planet(act, planet, army, observers)


def record_losses(planet: Planet, count_before: int, count_after: int) -> None:
    """Add the defenders that an invader destroyed in one battle to `planet.fallen`."""
    if count_after < count_before:
        planet.full_defence = planet.full_defence or planet.fallen + count_before
        planet.fallen += count_before - count_after


def reset_losses_if_restored(world: World, planet: Planet) -> None:
    """Reset `planet.fallen` once the defenders are as many as before their first loss."""
    defender_count = count_defenders(world, planet)
    if planet.fallen and count_fallen_defenders(world, planet):
        planet.full_defence = planet.full_defence or planet.fallen + defender_count
    else:
        planet.fallen, planet.full_defence = 0, None


def resolve_battle_on_planet(act: Act, planet: Planet, attacker: GroundSide, defender: GroundSide) -> bool:
    """Fight a land battle that is not an invasion, and return whether `attacker` won.

    Defenders that an invader destroys in it count toward control, so the planet can be captured.
    """
    world = act.world
    reset_losses_if_restored(world, planet)
    count_before, observers = count_defenders(world, planet), list_observers(world, planet)
    fighting_ids = {army.id for army in (*attacker.armies, *defender.armies)}
    invader = next((army for army in list_invading_armies(world, planet) if army.id in fighting_ids), None)
    has_won = fight_land_battle(act, planet, attacker, defender)
    count_after = count_defenders(world, planet)
    if invader and count_after < count_before:
        record_losses(planet, count_before, count_after)
        if any(invader.units.values()) and ground.compute_control_percent(planet.fallen, count_after) == 100:
            _capture_planet(act, planet, invader, observers)
    return has_won


def withdraw_invader(world: World, planet: Planet, army: Army) -> None:
    """Remove `army` from the planet's invaders. Its kills still count for the others."""
    remaining = [other.id for other in list_invaders(world, planet) if other is not army]
    planet.invader, planet.earlier_invaders = (remaining[-1] if remaining else None), remaining[:-1]


def _capture_planet(act: Act, planet: Planet, army: Army, observers: list[str]) -> None:
    army.posture, army.wait = ArmyPosture.READY, 0
    partisan_count = _convert_defenders_to_partisans(act.world, planet)
    text = say("{planet} falls to {name}. Partisans: {left}.", planet=planet.name, name=army.name, left=partisan_count)
    log_engagement(act, observers, text, "HP-15", Severity.ALERT)
    transfer_planet(act, planet, army.empire)


def _convert_defenders_to_partisans(world: World, planet: Planet) -> int:
    """Convert the garrison and the owner's armies, including pending levies, to partisans. Return their unit count."""
    if any(planet.garrison.values()):
        name = naming.generate_army_name(world, planet.owner, say("Partisans of {planet}", planet=planet.name))
        world[Army].add(Army(name=name, empire=planet.owner, at=planet.id, units=planet.garrison))
    planet.garrison = {}
    armies = world[Army].where(at=planet.id, empire=planet.owner)
    partisans = [
        army for army in armies if army.is_present or (army.posture is ArmyPosture.RAISING and planet.population)
    ]
    for army in partisans:
        army.posture, army.wait = ArmyPosture.PARTISANS, 0
    return sum(sum(army.units.values()) for army in partisans)
