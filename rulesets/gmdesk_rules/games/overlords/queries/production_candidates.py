"""The products and tools that the production wizard offers."""

from fractions import Fraction

from gmdesk_rules.engine.state.world import World
from gmdesk_rules.games.overlords.queries.candidates import list_available_facilities
from gmdesk_rules.games.overlords.queries.designs import Blueprint
from gmdesk_rules.games.overlords.queries.production import ProductionPlan, list_running_productions
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.rules import production
from gmdesk_rules.games.overlords.state.catalogue import Product
from gmdesk_rules.games.overlords.state.characters import Character
from gmdesk_rules.games.overlords.state.facilities import Tool
from gmdesk_rules.games.overlords.state.gear import ProductForm
from gmdesk_rules.games.overlords.state.projects import Production

_MAX_COMPARED_TOOLS = 12


def is_tool_suitable(tool: Tool, product: str) -> bool:
    return not tool.suits or product in tool.suits


def find_conflicting_production(world: World, engineer: str, tool: str, product: str) -> Production | None:
    """Return a running project in which `engineer` makes something other than `product` on `tool`."""
    return next(
        (
            other
            for other in list_running_productions(world, engineer=engineer)
            if other.tool == tool and other.product != product
        ),
        None,
    )


def list_suitable_tools(world: World, side: str | None, product_id: str | None) -> list[Tool]:
    """Return the tools available to `side` that can make `product_id`, or all of them if it is None."""
    tools = list_available_facilities(world, Tool, side)
    return [tool for tool in tools if product_id is None or is_tool_suitable(tool, product_id)]


def find_best_product(world: World, engineer: Character, side: str | None) -> str | None:
    """Return the id of the product best matched to the strongest craft of `engineer`, preferring those that `side` has
    the technology for.
    """
    known_technologies = (None, *get_store(world, side).technologies)

    def score_product(product: Product) -> tuple[bool, int, bool, int]:
        skill = engineer.get_modifier(production.SKILL_BY_CRAFT[product.craft])
        modifier = Blueprint(world, product).complexity
        return product.technology in known_technologies, skill, modifier <= skill, -abs(modifier - skill)

    open_designs = (
        design for design in world[Product] if design.side in (None, side) and design.form is not ProductForm.SHIP
    )
    best = max(open_designs, key=score_product, default=None)
    return best.id if best else None


def find_fastest_tool(world: World, side: str | None, engineer_id: str, product_id: str, item_count: int) -> str | None:
    """Return the id of the fastest free tool. The Heart ranks last of the usable ones, because it ignores resources."""

    def get_sort_key(tool: Tool) -> tuple[bool, bool, bool, Fraction]:
        project = Production(name=tool.name, product=product_id, engineer=engineer_id, tool=tool.id, count=item_count)
        phases = ProductionPlan(world, project).expected_phases
        is_busy = find_conflicting_production(world, engineer_id, tool.id, product_id) is not None
        return is_busy, phases is None, tool.heart, phases or Fraction(0)

    best = min(list_suitable_tools(world, side, product_id)[:_MAX_COMPARED_TOOLS], key=get_sort_key, default=None)
    return best.id if best else None
