"""Production (OV-24), production in parts (OV-26), and its cost (OV-27)."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple

from gmdesk_rules.games.overlords.rules import scale
from gmdesk_rules.games.overlords.state.abilities import Skill
from gmdesk_rules.games.overlords.state.catalogue import Craft, Material

SKILL_BY_CRAFT = {
    Craft.HARDWARE: Skill.PHYSICS,
    Craft.CIRCUITS: Skill.ALGORITHMS,
    Craft.LIFE: Skill.BIOLOGY,
    Craft.MAGIC: Skill.ARTIFICE,
    Craft.MANIFESTATION: Skill.DOMINATION,
}


class ProductionCost(NamedTuple):
    """The souls to pay, the missing materials that they replace, and the units of rare materials consumed."""

    souls: int
    missing_materials: list[Material]
    consumed_materials: dict[str, int]


def compute_usable_line_size(line_size: Fraction, product_size: Fraction, count: int, parts: int) -> Fraction:
    """Return `line_size`, limited to the total size of the items and parts in production."""
    return min(line_size, product_size * count * parts)


def compute_work_per_phase(modifier: int, size: Fraction) -> int:
    return max(1, floor(scale.compute_value(modifier) * size))


def compute_next_progress(progress: int, work: int, is_success: bool) -> int:
    return progress + work if is_success else max(0, progress - work)


def count_spoilt_parts(margin: int, parts: int) -> int:
    """Return one part for each point by which the fitting check failed (OV-26)."""
    return min(parts, max(0, -margin))


def compute_retained_progress(required_work: int, parts: int, spoilt_count: int) -> int:
    return required_work * (parts - spoilt_count) // parts


def compute_cost(
    price: Fraction, count: int, materials: Sequence[Material], resources: Mapping[str, int]
) -> ProductionCost:
    """Return the cost of `count` items.

    Each material covers an equal share of `price`, and souls pay the rest (OV-27).
    """
    if not materials:
        return ProductionCost(floor(price * count), [], {})
    covered = {
        material.id: _count_covered_items(material, resources.get(material.id, 0), count) for material in materials
    }
    shares_missing = sum(count - items for items in covered.values())
    return ProductionCost(
        souls=floor(price * shares_missing / len(materials)),
        missing_materials=[material for material in materials if covered[material.id] < count],
        consumed_materials={
            material.id: covered[material.id] for material in materials if material.rare and covered[material.id]
        },
    )


def _count_covered_items(material: Material, stock: int, count: int) -> int:
    if material.rare:
        return min(stock, count)
    return count if stock else 0
