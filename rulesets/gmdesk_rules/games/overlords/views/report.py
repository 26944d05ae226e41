"""A side's report: its encounters, forces, projects, designs and store. It never includes the master's notes."""

from collections.abc import Iterator, Sequence

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, format_signed, say
from gmdesk_rules.engine.views.lines import create_side_span
from gmdesk_rules.engine.views.report import Chapter
from gmdesk_rules.games.overlords.queries.battle import EncounterContext, create_unit
from gmdesk_rules.games.overlords.queries.characters import CharacterUnit
from gmdesk_rules.games.overlords.queries.designs import Blueprint
from gmdesk_rules.games.overlords.queries.holdings import find_participating_sides, list_side_battles, sort_by_name
from gmdesk_rules.games.overlords.queries.orders import OrderPlan
from gmdesk_rules.games.overlords.queries.production import ProductionPlan
from gmdesk_rules.games.overlords.queries.research import ResearchPlan
from gmdesk_rules.games.overlords.queries.squads import SquadUnit
from gmdesk_rules.games.overlords.queries.stores import get_store, list_latest_payments
from gmdesk_rules.games.overlords.queries.units import CombatUnit, find_fighter
from gmdesk_rules.games.overlords.rules import sheet
from gmdesk_rules.games.overlords.state.abilities import Ability, Layer, Skill, Stat
from gmdesk_rules.games.overlords.state.catalogue import Material, Product, Technology
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.projects import Production, Project, Research
from gmdesk_rules.games.overlords.state.stores import ResourceStore
from gmdesk_rules.games.overlords.state.units import Machine, Squad
from gmdesk_rules.games.overlords.views.condition import format_gear, list_pools, list_status_effects
from gmdesk_rules.games.overlords.views.encounter import format_location
from gmdesk_rules.games.overlords.views.forces import get_name_span


def build_report(world: World, side: Side) -> Iterator[Chapter]:
    if side.id not in find_participating_sides(world):
        return
    for battle, units in list_side_battles(world, side.id):
        title = say("{name}, turn {turn}.", name=battle.encounter.name, turn=battle.encounter.turn)
        if battle.is_decided:
            title = say("{name}: {result}.", name=battle.encounter.name, result=battle.result)
        yield Chapter(title, list(_list_fighter_lines(battle, units, side.id)))
    for character in sort_by_name(world[Character].where(side=side.id)):
        yield Chapter(
            character.marked_name,
            [*_list_condition_lines(CharacterUnit.from_character(world, character)), *_list_sheet_lines(character)],
        )
    for combatant in (
        *sort_by_name(world[Squad].where(side=side.id)),
        *sort_by_name(world[Machine].where(side=side.id)),
    ):
        unit = create_unit(world, combatant, find_fighter(world, combatant))
        yield Chapter(get_name_span(unit).text, list(_list_condition_lines(unit)))
    yield Chapter(say("Projects"), list(_list_project_lines(world, side.id)))
    yield Chapter(say("Designs"), list(_list_design_lines(world, side.id)))
    yield Chapter(say("Store"), list(_list_store_lines(world, get_store(world, side.id))))
    ledger = [
        say(
            "Phase {phase}: {souls}, {purpose}",
            phase=payment.phase,
            souls=format_signed(payment.souls),
            purpose=payment.purpose,
        )
        for payment in list_latest_payments(world, side.id)
    ]
    yield Chapter(say("Ledger"), ledger)


def _list_fighter_lines(battle: EncounterContext, units: Sequence[CombatUnit], side: str) -> Iterator[Message]:
    """Yield a line per unit. Of another side's, it has only the name, the location and whether it stands."""
    for unit in units:
        facts = [format_location(battle, unit)]
        if not unit.is_standing:
            facts.append(say("out of the fight"))
        elif unit.side == side and (plan := OrderPlan.from_unit(battle, unit)):
            facts.append(plan.description)
        name = get_name_span(unit).text
        yield say(
            "{name} ({side}): {facts}", name=name, side=create_side_span(battle.world, unit.side).text, facts=facts
        )


def _list_condition_lines(unit: CombatUnit) -> Iterator[Message]:
    if isinstance(unit, SquadUnit):
        yield say("Members: {members}. Fallen: {fallen}", members=unit.roster or 0, fallen=unit.combatant.fallen)
    points = [
        say("{pool} {now}/{most}", pool=pool, now=current_points, most=max_points)
        for pool, current_points, max_points in list_pools(unit)
    ]
    yield say("Points: {points}", points=points)
    if status_effects := list_status_effects(unit):
        yield say("Condition: {effects}", effects=status_effects)
    if unit.gear:
        yield say("Gear: {gear}", gear=format_gear(unit))


def _list_design_lines(world: World, side: str) -> Iterator[Message]:
    for product in sort_by_name(world[Product].where(side=side)):
        values = [
            say("{name} {amount}", name=step.label, amount=step.value)
            for step in Blueprint(world, product).list_steps()
        ]
        yield say("{name}: {changes}.", name=product.name, changes=values)


def _list_sheet_lines(character: Character) -> Iterator[Message]:
    def format_ability(ability: Ability) -> Message:
        return say("{name} {amount}", name=ability, amount=format_signed(character.get_modifier(ability)))

    yield say("Stats: {stats}", stats=[format_ability(stat) for stat in Stat])
    if character.skills:
        yield say("Skills: {skills}", skills=[format_ability(skill) for skill in Skill if skill in character.skills])
    sizes = [say("{name} {amount}", name=layer, amount=character.get_layer_size(layer)) for layer in Layer]
    yield say("Sizes: {sizes}. Streams of thought: {streams}", sizes=sizes, streams=character.streams)
    yield say("Souls spent: {spent} of {budget}", spent=sheet.compute_total_price(character), budget=character.budget)


def _list_project_lines(world: World, side: str) -> Iterator[Message]:
    for production in sort_by_name(world[Production].where(side=side)):
        plan = ProductionPlan(world, production)
        if production.awaits and production.awaits not in get_store(world, side).technologies:
            technology = world[Technology].get_name(production.awaits)
            text = say(
                "{product} ×{count} waits for: {technology}",
                product=plan.product.name,
                count=production.count,
                technology=technology,
            )
        else:
            text = say(
                "Making {product} ×{count}: {done} of {needed}",
                product=plan.product.name,
                count=production.count,
                done=production.progress,
                needed=plan.required_work,
            )
        yield _add_halt_reason(text, production, plan.engineer)
    for research in sort_by_name(world[Research].where(side=side)):
        research_plan = ResearchPlan(world, research)
        text = say(
            "Researching {technology}: {done} of {needed}",
            technology=research_plan.technology.name,
            done=research.progress,
            needed=research_plan.required_work,
        )
        yield _add_halt_reason(text, research, research_plan.lead)


def _add_halt_reason(text: Message, project: Project, lead: Character) -> Message:
    if not lead.is_alive:
        return say("{project}; halted: {reason}", project=text, reason=lead.marked_name)
    return say("{project}; halted: {reason}", project=text, reason=say("paused")) if project.paused else text


def _list_store_lines(world: World, store: ResourceStore) -> Iterator[Message]:
    yield say("Souls: {souls}", souls=store.souls)
    if items := [(world[Product].get_name(id), count) for id, count in store.inventory.items() if count]:
        yield say(
            "Inventory: {items}", items=[say("{product} ×{count}", product=name, count=count) for name, count in items]
        )
    if materials := [(world[Material][id], count) for id, count in store.resources.items() if count]:
        resources = [
            say("{material} ×{count}", material=material.name, count=count) if material.rare else material.name
            for material, count in materials
        ]
        yield say("Resources: {resources}", resources=resources)
    if store.technologies:
        yield say("Technologies: {names}", names=[world[Technology].get_name(id) for id in store.technologies])
