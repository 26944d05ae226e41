"""The catalogue: ship designs, troops, buildings, primitive civilisations, and constants that the book omits."""

from fractions import Fraction

from gmdesk_rules.engine.state.models import Named, Singleton, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.hapesire.state.values import Count, CountsByTroopType, Millions, Price, SmallCount, StrengthDice


class SizeClass(Choice):
    """Size classes: squadrons, then ships from the smallest up."""

    LIGHT_FIGHTERS = "light fighters"
    HEAVY_FIGHTERS = "heavy fighters"
    CUTTER = "cutter"
    CORVETTE = "corvette"
    FRIGATE = "frigate"
    DESTROYER = "destroyer"
    CRUISER = "cruiser"
    BATTLECRUISER = "battlecruiser"
    BATTLESHIP = "battleship"
    TITAN = "titan"


class StarshipDesign(Named):
    """A type of ship, or of a whole squadron of fighters."""

    table = "hapesire.designs"
    noun = say("starship")
    heading = say("Ship designs")
    is_in_setup = True

    size: SizeClass = field("Size class", default=SizeClass.CORVETTE)
    strength: StrengthDice = field("Strength", "A sum of dice and numbers, such as 2d6+3.", default="1d6")
    armour: int = field("Armour", "The damage that takes one step off it.", default=3, ge=1, le=10**4)
    focus: SmallCount = field("Focus", "How many units it can destroy in a stage.", default=1)
    shields: SmallCount = field("Shields", default=0)
    layers: SmallCount = field("Layers", default=0)
    price: Price = field("Price", default=10)
    kits: SmallCount = field("Boarding kits", default=0)
    piercing: bool = field("Passes shields", "It is armed with ion guns or torpedoes.", default=False)
    hull: Count = field("Hull strength", "Its highest Strength without weapons, for ramming.", default=5)
    berths: Millions = field("Berths", "Millions of captives that it can carry.", default=Fraction(0))

    def __hash__(self) -> int:
        return hash(self.id)


class TroopType(Named):
    table = "hapesire.troops"
    noun = say("troop type")
    heading = say("Troop types")
    is_in_setup = True

    strength: StrengthDice = field("Strength", "A sum of dice and numbers, such as 2d6+3.", default="1d3")
    hit_points: int = field("Hit points", default=3, ge=1, le=1000)
    price: Price = field("Price", default=2)


class BuildingType(Named):
    table = "hapesire.buildings"
    noun = say("building")
    heading = say("Buildings")
    is_in_setup = True

    cost: int = field("Base cost", "Also the Strength that destroys one.", default=10, ge=1, le=10**6)


class Civilisation(Named):
    """A level of primitive civilisation (HP-19)."""

    table = "hapesire.civilisations"
    noun = say("civilisation")
    heading = say("Primitive civilisations")
    is_in_setup = True

    population: Millions = field("Population", "In millions.", default=Fraction(5))
    pp: Count = field("PP", default=6)
    efficiency: SmallCount = field("WP", "Industrial efficiency, in percent.", default=10)
    garrison: CountsByTroopType = field("Garrison", default_factory=dict)
    trade_limit: SmallCount = field("Trade limit", "In freighters.", default=1)
    trades: bool = field("Trades", "It trades even after it has refused a protectorate.", default=False)
    spacefaring: bool = field("In space", "At first contact it gives a freighter more, and never joins.", default=False)


class SpaceConstants(Singleton):
    """Values that the book relies on but does not give."""

    table = "hapesire.constants"
    noun = say("space constants")
    heading = say("Hapesire: constants")
    is_in_setup = True

    small: SizeClass = field("Largest Small ship", default=SizeClass.FRIGATE)
    medium: SizeClass = field("Largest Medium ship", default=SizeClass.CRUISER)
    speed: int = field("Drive speed", "Light years a turn for each drive generation.", default=6, ge=1, le=10**4)
    pp_yield: SmallCount = field("Yield of a PP", "PR a turn at 100% WP.", default=4)
