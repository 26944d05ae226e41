"""The end of a turn: income, annexations, enlightenment and the expiry of penalties."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.hapesire.procedures.allegiance import annex_planet, enlighten_planet
from gmdesk_rules.games.hapesire.queries.economy import compute_revenue
from gmdesk_rules.games.hapesire.queries.empires import list_audience
from gmdesk_rules.games.hapesire.rules import expansion
from gmdesk_rules.games.hapesire.state.battles import SpaceBattle
from gmdesk_rules.games.hapesire.state.calendar import Engagement, SpaceCalendar
from gmdesk_rules.games.hapesire.state.empires import Empire
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation, Standing


def resolve_turn_end(act: Act) -> None:
    """Apply the end of the turn. Income is collected first, so that a three-turn penalty reduces three incomes."""
    world = act.world
    for empire in world[Empire]:
        _collect_revenue(act, empire)
        _advance_empire_penalties(act, empire)
    for planet in world[Planet]:
        _advance_planet(act, planet)
    for relation in world[Relation].where(standing=Standing.PROTECTORATE):
        if relation.id in world[Relation] and world[Planet][relation.planet].population:
            _advance_protectorate(act, relation)
    for id in world[Engagement].ids:
        world[Engagement].remove(id)
    # A battle stays through the next turn, so that its tables reach the posts.
    for battle in world[SpaceBattle].where(over=True):
        if battle.turn < world.get_singleton(SpaceCalendar).turn and not battle.notes:
            world[SpaceBattle].remove(battle.id)


def _collect_revenue(act: Act, empire: Empire) -> None:
    income, tribute = compute_revenue(act.world, empire)
    if income or tribute:
        empire.resources += income + tribute
        if act.is_narrating:
            text = say(
                "{name} collects {planets} PR of income and {tribute} of tribute, and has {resources}.",
                name=empire.name,
                planets=income,
                tribute=tribute,
                resources=empire.resources,
            )
            act.event(text, "HP-19", audience=list_audience(act.world, [empire.id]))


def _advance_empire_penalties(act: Act, empire: Empire) -> None:
    if 1 in (empire.outrage, empire.distrust):
        act.event(
            say("{name}: a penalty to contentment ends.", name=empire.name),
            "HP-17",
            audience=list_audience(act.world, [empire.id]),
        )
    empire.outrage, empire.distrust = max(empire.outrage - 1, 0), max(empire.distrust - 1, 0)


def _advance_planet(act: Act, planet: Planet) -> None:
    """Advance the plunder penalty and the enlightenment of `planet` by one turn."""
    planet.looted = 0
    if planet.plundered:
        planet.plundered -= 1
        if not planet.plundered:
            act.event(
                say("{planet} recovers from plunder.", planet=planet.name),
                "HP-17",
                audience=list_audience(act.world, [planet.owner]),
            )
    if planet.population and planet.bare_until == act.world.get_singleton(SpaceCalendar).turn:
        act.event(say("{planet} can be plundered again.", planet=planet.name), "HP-17")
    if planet.enlightening and planet.population:
        planet.enlightening -= 1
        enlighten_planet(act, planet, planet.owner, 1, "HP-23")


def _advance_protectorate(act: Act, relation: Relation) -> None:
    planet = act.world[Planet][relation.planet]
    relation.turns += 1
    relation.tried = False
    if expansion.is_free_step_due(relation.turns):
        enlighten_planet(act, planet, relation.empire, 1, "HP-22")
    if relation.annexing:
        relation.annexing -= 1
        if not relation.annexing:
            annex_planet(act, planet, act.world[Empire][relation.empire], "HP-21")
    elif relation.turns == expansion.SLOW_ANNEXATION_TURNS:
        act.event(
            say("{planet} is ripe for slow annexation.", planet=planet.name),
            "HP-22",
            audience=list_audience(act.world, [relation.empire]),
        )
