"""Changes of a planet's owner and relations, and steps of enlightenment."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.hapesire.queries.armies import list_observers
from gmdesk_rules.games.hapesire.queries.empires import find_protectorate, list_audience
from gmdesk_rules.games.hapesire.rules import expansion
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.forces import Army, ArmyPosture
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation, Standing


def reset_relation(world: World, planet: Planet, empire_id: str, standing: Standing) -> Relation:
    """Replace the relation between `planet` and `empire_id` with a new one that has `standing`."""
    existing = world[Relation].where(planet=planet.id, empire=empire_id)
    id = existing[0].id if existing else f"{planet.id}.{empire_id}"
    return world[Relation].add(Relation(id=id, planet=planet.id, empire=empire_id, standing=standing))


def break_relation(act: Act, planet: Planet, empire_id: str, standing: Standing, rule: str) -> None:
    """Reset the relation between `planet` and `empire_id` to `standing`, and log it if it was a protectorate."""
    protectorate = find_protectorate(act.world, planet.id)
    if protectorate and protectorate.empire == empire_id:
        _log_broken_protectorate(act, planet, empire_id, rule)
    reset_relation(act.world, planet, empire_id, standing)


def end_relations(act: Act, planet: Planet, owner_id: str | None) -> None:
    """Remove all relations with `planet`, and notify each protector and trader except the new owner `owner_id`."""
    for relation in act.world[Relation].where(planet=planet.id):
        act.world[Relation].remove(relation.id)
        if relation.standing is Standing.PROTECTORATE and relation.empire != owner_id:
            _log_broken_protectorate(act, planet, relation.empire, "HP-20")
        elif relation.standing is Standing.TRADE and relation.empire != owner_id:
            act.event(
                say("Trade with {planet} ends.", planet=planet.name),
                "HP-20",
                Severity.BAD,
                audience=list_audience(act.world, [relation.empire]),
            )


def transfer_planet(act: Act, planet: Planet, owner_id: str | None) -> None:
    """Give `planet` to `owner_id`, and clear its relations, enlightenment and invasion state."""
    end_relations(act, planet, owner_id)
    planet.owner, planet.enlightening = owner_id, 0
    planet.invader, planet.earlier_invaders, planet.fallen, planet.full_defence = None, [], 0, None


def annex_planet(act: Act, planet: Planet, empire: Empire, rule: str) -> None:
    """Transfer `planet` and its native armies to `empire` without a battle."""
    if act.is_narrating:
        text = say("{planet} joins {empire}.", planet=planet.name, empire=empire.name)
        act.event(
            text,
            rule,
            Severity.GOOD,
            audience=list_audience(act.world, [empire.id, *list_observers(act.world, planet)]),
        )
    for army in act.world[Army].where(at=planet.id, empire=None, posture=ArmyPosture.READY):
        army.empire = empire.id
    transfer_planet(act, planet, empire.id)


def enlighten_planet(act: Act, planet: Planet, empire_id: str | None, step_count: int, rule: str) -> None:
    """Raise the WP of `planet` by `step_count` steps, and notify `empire_id` if it changed."""
    efficiency_before, planet.efficiency = (
        planet.efficiency,
        expansion.compute_enlightened_efficiency(planet.efficiency, step_count),
    )
    if planet.efficiency > efficiency_before and act.is_narrating:
        text = say(
            "{planet} is enlightened: WP {before}% → {after}%.",
            planet=planet.name,
            before=efficiency_before,
            after=planet.efficiency,
        )
        act.event(text, rule, Severity.GOOD, audience=list_audience(act.world, [empire_id]))


def _log_broken_protectorate(act: Act, planet: Planet, empire_id: str, rule: str) -> None:
    act.event(
        say("The protectorate over {planet} is broken.", planet=planet.name),
        rule,
        Severity.BAD,
        audience=list_audience(act.world, [empire_id]),
    )
