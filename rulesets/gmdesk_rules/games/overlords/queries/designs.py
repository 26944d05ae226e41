"""The derived values of a design: its price, its difficulty and its rule violations."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from gmdesk_rules.engine.calculation import CalculationStep, RuleViolation
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import Message, Value, format_signed, say
from gmdesk_rules.games.overlords.queries.checks import filter_nonzero_terms, format_terms
from gmdesk_rules.games.overlords.rules import checks, gear, scale, ships, sizes
from gmdesk_rules.games.overlords.rules.checks import ModifierTerm
from gmdesk_rules.games.overlords.rules.damage import DEFAULT_TYPE_BY_LAYER, WeaponStrike
from gmdesk_rules.games.overlords.state.abilities import Stat
from gmdesk_rules.games.overlords.state.catalogue import Material, Product
from gmdesk_rules.games.overlords.state.gear import WEAPON_FORMS, ProductForm
from gmdesk_rules.games.overlords.state.ships import Compartment, CompartmentPurpose


def build_strike(weapon: Product, power_bonus: int = 0) -> WeaponStrike:
    """Return the strike of `weapon`. `power_bonus` is the damage that the user's own power adds."""
    damage_type = weapon.damage or DEFAULT_TYPE_BY_LAYER[gear.get_power_layer(weapon)]
    return WeaponStrike(
        weapon.name, max(0, gear.compute_damage(weapon) + power_bonus), damage_type, weapon.energy_percent
    )


def build_compartment_weapon(compartment: Compartment, ship: Product) -> Product | None:
    """Return the guns of a bay or the turrets of a corridor as a weapon, or None if `compartment` is unarmed."""
    gun = Product(name=compartment.name, form=ProductForm.VEHICLE, stats=compartment.stats, size=compartment.size)
    if gear.get_power_stat(gun) is Stat.MIGHT:
        gun.damage, gun.energy_percent = ship.damage, ship.energy_percent
    return gun if gear.get_power_stat(gun) in gun.stats else None


class Blueprint:
    """The values derived from the current design of a product."""

    def __init__(self, world: World, product: Product) -> None:
        self._world = world
        self.product = product
        self.is_ship = product.form is ProductForm.SHIP
        self.compartments = world[Compartment].where(ship=product.id) if self.is_ship else []
        self.size = sum((compartment.size for compartment in self.compartments), Fraction(0)) or product.size

    @cached_property
    def adjacency(self) -> dict[str, list[str]]:
        return ships.build_adjacency(self.compartments)

    @cached_property
    def complexity(self) -> int:
        """The highest modifier in the design."""
        modifiers = gear.list_bought_modifiers(self.product)
        for compartment in self.compartments:
            modifiers += (
                compartment.stats.values()
                if compartment.quality is None
                else [*compartment.stats.values(), compartment.quality]
            )
        return max(modifiers, default=self.product.modifier)

    @cached_property
    def price(self) -> Fraction:
        if self.product.price is not None:
            return Fraction(self.product.price)
        if self.compartments:
            return sum(map(ships.compute_price, self.compartments), Fraction(0))
        return gear.compute_price(self.product) or scale.compute_price(self.complexity) * self.size

    @cached_property
    def materials(self) -> list[Material]:
        return [self._world[Material][id] for id in dict.fromkeys(self.product.materials)]

    @property
    def speed(self) -> int:
        return ships.compute_speed(self.list_compartments(CompartmentPurpose.ENGINE), self.size)

    def list_compartments(self, purpose: CompartmentPurpose) -> list[Compartment]:
        return [compartment for compartment in self.compartments if compartment.purpose is purpose]

    def list_difficulty_terms(self, tool_shortfall: int = 0) -> list[ModifierTerm]:
        """Return the terms of the difficulty of producing the design (OV-24)."""
        miniature_term = ModifierTerm(say("small size"), sizes.compute_miniature_penalty(self.size))
        terms = [
            ModifierTerm(say("product"), self.complexity),
            *filter_nonzero_terms(ModifierTerm(say("tool lacks"), tool_shortfall), miniature_term),
        ]
        hardest = max(self.materials, key=lambda material: material.minimum_difficulty, default=None)
        if hardest and hardest.minimum_difficulty > checks.sum_terms(terms):
            return [ModifierTerm(say("minimum of {material}", material=hardest.name), hardest.minimum_difficulty)]
        return terms

    def list_violations(self) -> Iterator[RuleViolation]:
        yield from gear.list_violations(self.product)
        if self.is_ship and not self.compartments:
            yield RuleViolation("OV-32", say("{name} has no compartments.", name=self.product.name))
        for compartment in self.compartments:
            yield from ships.list_violations(compartment)
        main_section = max(ships.list_connected_sections(self.adjacency), key=len, default=[])
        if disconnected_names := [part.name for part in self.compartments if part.id not in main_section]:
            yield RuleViolation("OV-32", say("Not linked to the rest: {names}.", names=disconnected_names))

    def list_warnings(self) -> Iterator[Message]:
        """Yield a warning for a missing bridge or engine. Neither is a violation, because a building has neither."""
        if self.compartments and not self.list_compartments(CompartmentPurpose.BRIDGE):
            yield say("No bridge: its crew's skills count half.")
        if self.compartments and not self.list_compartments(CompartmentPurpose.ENGINE):
            yield say("No engine: it cannot move.")

    def list_steps(self) -> Iterator[CalculationStep]:
        yield CalculationStep(
            say("Price"), self.price, self._format_price_working(), "OV-32" if self.is_ship else "OV-03"
        )
        difficulty = self.list_difficulty_terms()
        yield CalculationStep(say("Difficulty"), checks.sum_terms(difficulty), format_terms(difficulty), "OV-24")
        if self.is_ship:
            engines = [
                say(
                    "{value} × size {size}",
                    value=scale.compute_value(compartment.stats.get(Stat.MOBILITY, 0)),
                    size=compartment.size,
                )
                for compartment in self.list_compartments(CompartmentPurpose.ENGINE)
            ]
            working = say("4 × ({engines}) / {size}, up to the worst engine's", engines=engines or 0, size=self.size)
            yield CalculationStep(say("Speed"), self.speed, working, "OV-33")
        elif self.product.form:
            yield from self._list_gear_steps()

    def _list_gear_steps(self) -> Iterator[CalculationStep]:
        product, power = self.product, gear.get_power_stat(self.product)
        if product.form in (*WEAPON_FORMS, ProductForm.VEHICLE) and power in product.stats:
            strike, modifier = build_strike(product), gear.compute_effective_modifier(product, power)
            working = say(
                "{type}; {stat} {modifier}: {value} × size {size}",
                type=strike.type,
                stat=power,
                modifier=format_signed(modifier),
                value=scale.compute_value(modifier),
                size=product.size,
            )
            yield CalculationStep(say("Damage"), strike.amount, working, "OV-30")
        if Stat.MOBILITY in product.stats:
            yield CalculationStep(
                say("Reach"), scale.compute_value(gear.compute_effective_modifier(product, Stat.MOBILITY)), rule="OV-30"
            )
        if product.form is not ProductForm.TOOL:
            threshold = say("threshold {threshold}", threshold=gear.compute_threshold(product))
            yield CalculationStep(say("Hit points"), gear.compute_hit_points(product), threshold, "OV-29")
        if mana := gear.compute_mana(product):
            yield CalculationStep(say("Mana"), mana, rule="OV-30")
        if uses := gear.get_uses_per_fight(product):
            yield CalculationStep(say("Uses a fight"), uses, product.flags, "OV-31")

    def _format_price_working(self) -> Value:
        if self.product.price is not None:
            return say("given")
        if self.compartments:
            return [
                say("{name}: {result}", name=compartment.name, result=ships.compute_price(compartment))
                for compartment in self.compartments
            ]
        prices = [
            scale.compute_price(modifier) for modifier in gear.list_bought_modifiers(self.product) or [self.complexity]
        ]
        return say("({prices}) at size {size}", prices=prices, size=self.size)
