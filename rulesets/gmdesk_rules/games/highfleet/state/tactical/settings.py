"""The board's size, its house rules, and the values that the rulebook leaves to its missing Arsenal."""

from gmdesk_rules.engine.state.models import Singleton, field
from gmdesk_rules.engine.text import Choice, say

MAX_BOARD_SIZE = 60


class FireDamageRule(Choice):
    FUEL = "fuel"
    ELEMENT = "element"


class BoardRules(Singleton):
    table = "highfleet.board_rules"
    noun = say("board rules")
    heading = say("High Fleet tactical board")
    is_in_setup = True

    columns: int = field("Columns", default=15, ge=7, le=MAX_BOARD_SIZE)
    rows: int = field("Rows", default=15, ge=7, le=MAX_BOARD_SIZE)
    battle_takes_time: bool = field("A battle takes time", "6 minutes for each enemy ship.", default=True)
    fire_damage: FireDamageRule = field(
        "Fire damage", "5% of the fire's greatest volume, or 5% of each element's maximum.", default=FireDamageRule.FUEL
    )
    extinguishers: int = field("Extinguishers for each hex of a ship", default=5, ge=0, le=100)
    flare_face: int = field("Flares break a lock on 1-6 from", default=4, ge=1, le=7)
