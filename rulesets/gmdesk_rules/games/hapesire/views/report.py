"""A side's report: its own empires with their planets and forces, and the damage tables of their battles."""

from collections.abc import Iterator

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, format_signed, say
from gmdesk_rules.engine.views.report import Chapter
from gmdesk_rules.games.hapesire import messages
from gmdesk_rules.games.hapesire.queries.economy import (
    compute_contentment,
    compute_efficiency,
    compute_income,
    compute_revenue,
)
from gmdesk_rules.games.hapesire.queries.fleets import build_fleet
from gmdesk_rules.games.hapesire.rules import ships
from gmdesk_rules.games.hapesire.state.battles import FireExchange, SpaceBattle
from gmdesk_rules.games.hapesire.state.catalogue import BuildingType, TroopType
from gmdesk_rules.games.hapesire.state.empires import Empire, EmpireSkill
from gmdesk_rules.games.hapesire.state.forces import Armada, Army
from gmdesk_rules.games.hapesire.state.planets import Planet, Relation, Standing
from gmdesk_rules.games.hapesire.views.viewer import EmpireViewer
from gmdesk_rules.games.hapesire.views.war import list_visible_battles


def build_report(world: World, side: Side) -> list[Chapter]:
    viewer = EmpireViewer(world, side)
    chapters = [
        chapter for empire in viewer.empire_ids for chapter in _build_empire_chapters(world, world[Empire][empire])
    ]
    return chapters + [
        Chapter(battle.name, list(_describe_battle(world, battle))) for battle in list_visible_battles(viewer)
    ]


def _build_empire_chapters(world: World, empire: Empire) -> Iterator[Chapter]:
    yield Chapter(empire.name, list(_describe_empire(world, empire)))
    for planet in world[Planet].where(owner=empire.id):
        yield Chapter(planet.name, list(_describe_planet(world, planet)))
    yield Chapter(
        say("Relations"), [_describe_relation(world, relation) for relation in world[Relation].where(empire=empire.id)]
    )
    for armada in world[Armada].where(empire=empire.id):
        if any(armada.ships.values()):
            yield Chapter(armada.name, list(_describe_armada(world, armada)))
    armies = [
        _format_labelled_value(
            messages.format_army_summary(world, army), messages.format_counts(world, TroopType, army.units)
        )
        for army in world[Army].where(empire=empire.id)
        if any(army.units.values())
    ]
    yield Chapter(say("Armies"), armies)


def _format_labelled_value(label: Value, value: Value) -> Message:
    return say("{label}: {value}", label=label, value=value)


def _describe_empire(world: World, empire: Empire) -> Iterator[Value]:
    income, tribute = compute_revenue(world, empire)
    yield say(
        "Treasury: {resources} PR; each turn {income} of income and {tribute} of tribute",
        resources=empire.resources,
        income=income,
        tribute=tribute,
    )
    yield [
        say("{source} {amount}", source=skill, amount=format_signed(empire.get_skill_modifier(skill)))
        for skill in EmpireSkill
    ]
    yield say(
        "Generations: drive {drive}, armour {armour}, force fields {fields}",
        drive=empire.drive,
        armour=empire.armour,
        fields=empire.force_fields,
    )
    if empire.captives:
        yield _format_labelled_value(say("Captives"), messages.format_millions(empire.captives))
    yield from messages.list_empire_penalties(empire)


def _describe_planet(world: World, planet: Planet) -> Iterator[Value]:
    yield _format_labelled_value(say("Population"), messages.format_millions(planet.population))
    yield say(
        "Income: {income} PR (PP {pp}, WP {efficiency}%, contentment {contentment}%)",
        income=compute_income(world, planet),
        pp=planet.pp,
        efficiency=compute_efficiency(planet),
        contentment=compute_contentment(world, planet),
    )
    if any(planet.garrison.values()):
        yield _format_labelled_value(say("Garrison"), messages.format_counts(world, TroopType, planet.garrison))
    if any(planet.buildings.values()):
        yield _format_labelled_value(say("Buildings"), messages.format_counts(world, BuildingType, planet.buildings))
    if planet.enlightening:
        yield messages.format_pending_enlightenment(planet)
    yield from messages.list_planet_warnings(world, planet)


def _describe_relation(world: World, relation: Relation) -> Message:
    details: list[Value] = [messages.format_standing(relation)]
    if relation.freighters:
        details.append(say("freighters: {count}", count=relation.freighters))
    if relation.standing is Standing.PROTECTORATE:
        details.append(messages.format_annexation_progress(relation))
    return _format_labelled_value(messages.format_location(world, relation.planet), details)


def _describe_armada(world: World, armada: Armada) -> Iterator[Value]:
    fleet = build_fleet(world, armada)
    yield _format_labelled_value(say("Position"), messages.format_location(world, armada.at))
    for ship, count in fleet.items():
        yield _format_labelled_value(
            say("{name} ×{count}", name=ship.design.name, count=count), messages.format_ship_condition(ship)
        )
    if repair_cost := ships.compute_repair_cost(fleet):
        yield _format_labelled_value(say("Repairs"), messages.format_resources(repair_cost))


def _describe_battle(world: World, battle: SpaceBattle) -> Iterator[Value]:
    yield messages.format_battle_state(battle)
    yield from (messages.format_force_losses(force) for force in (battle.attack, battle.defence))
    for exchange in world[FireExchange].where(battle=battle.id):
        yield messages.format_exchange_summary(exchange)
        for share in exchange.shares:
            working = messages.format_share_calculation(exchange, share)
            yield say("› {target}: {pool} = {working}", target=share.target, pool=share.pool, working=working)
