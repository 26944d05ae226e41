"""The clock, the map's size and the house rules."""

from gmdesk_rules.engine.hexes import Hex
from gmdesk_rules.engine.state.models import Singleton, field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.highfleet.state.positions import MAX_MAP_SIZE
from gmdesk_rules.games.highfleet.state.radio import Frequency
from gmdesk_rules.games.highfleet.state.time_units import MINUTES_PER_ROUND
from gmdesk_rules.games.highfleet.state.values import MAX_COUNT, Count
from gmdesk_rules.games.highfleet.state.wrecks import SalvageWork

DEFAULT_PATROL_REPORT = say("FLEET is under way and bound for PLACE.")
DEFAULT_ALARM_REPORT = say("Alarm at PLACE. FLEET is closing at full speed.")


class Clock(Singleton):
    table = "highfleet.clock"
    noun = say("clock")
    heading = say("High Fleet clock")
    is_in_setup = True

    round: int = field("Round", default=1, ge=1, le=MAX_COUNT)
    minute: int = field(
        "Minute of the round", "Setting it moves no fleet; `run` does.", default=0, ge=0, lt=MINUTES_PER_ROUND
    )

    @property
    def now(self) -> int:
        """The minutes since the campaign began. All other times are stored in this unit."""
        return (self.round - 1) * MINUTES_PER_ROUND + self.minute

    def set_time(self, now: int) -> None:
        completed_round_count, self.minute = divmod(now, MINUTES_PER_ROUND)
        self.round = completed_round_count + 1


class MapSettings(Singleton):
    table = "highfleet.map"
    noun = say("map")
    heading = say("High Fleet map")
    is_in_setup = True

    columns: int = field("Columns", default=24, ge=1, le=MAX_MAP_SIZE)
    rows: int = field("Rows", default=16, ge=1, le=MAX_MAP_SIZE)

    def contains_position(self, position: Hex) -> bool:
        return 0 <= position.column < self.columns and 0 <= position.row < self.rows


class SpeedRule(Choice):
    BOOK = "book"
    MEAN = "mean"
    SLOWEST = "slowest"


class FleetRules(Singleton):
    table = "highfleet.house_rules"
    noun = say("fleet rules")
    heading = say("High Fleet house rules")
    is_in_setup = True

    fleet_speed: SpeedRule = field(
        "Fleet speed",
        "Book: one speed a class, summed, over the number of ships. Mean: over every ship. Or the slowest ship's.",
        default=SpeedRule.BOOK,
    )


class ClockStops(Singleton):
    """Each boolean field enables the stops whose topic has the same name."""

    table = "highfleet.clock_stops"
    noun = say("clock stops")
    heading = say("What stops the High Fleet clock")
    is_in_setup = True

    contact: bool = field("A new contact", "No: the fleet carries on.", default=True)
    meeting: bool = field("A meeting", "No: the fleets pass. A strike group always stops the clock.", default=True)
    signals: bool = field("Signals that overlap", "No: the earliest is taken first.", default=True)
    orders: bool = field("An empty tank or an impossible order", "No: only that fleet waits.", default=True)
    mutiny: bool = field("A mutiny", "No: the question waits while the clock runs.", default=True)
    alarm: bool = field("An alarm", "No: the enemy responds as proposed.", default=True)
    strike: bool = field("A strike that can be met", "No: point defence fires as proposed.", default=True)
    salvage: bool = field("Wrecks to salvage", "No: the offer is only in the side's post.", default=True)
    regained_hours: int = field(
        "A track is old news for, h",
        "One that is found again so soon, and no nearer, makes no stop.",
        default=12,
        ge=0,
        le=72,
    )


class Doctrine(Singleton):
    """The behaviour of the non-player factions. The rulebook gives none of these values."""

    table = "highfleet.doctrine"
    noun = say("doctrine")
    heading = say("High Fleet enemy")
    is_in_setup = True

    alarm_hours: int = field("An alarm lasts, h", default=72, ge=1, le=10_000)
    responders: int = field("Strike groups sent to an alarm", default=2, ge=0, le=100)
    search_hours: int = field("They search there for, h", default=6, ge=0, le=10_000)
    missiles: int = field("Missiles that a group launches at it", default=2, ge=0, le=100)
    aircraft: int = field("Aircraft that a group launches at it", default=4, ge=0, le=100)
    rest_hours: int = field("A patrol rests in a city for, h", default=4, ge=1, le=10_000)
    frequency: Frequency = field("Frequency, MHz", default=90)
    silence_hours: int = field("Radio silence between reports, h", default=12, ge=1, le=10_000)
    patrol_report: str = field(
        "A patrol's report",
        "FLEET and PLACE are filled in. Empty: patrols keep silent.",
        default=DEFAULT_PATROL_REPORT.message_id,
        max_length=200,
    )
    alarm_report: str = field(
        "The answer to an alarm",
        "FLEET and PLACE are filled in. Empty: none is sent.",
        default=DEFAULT_ALARM_REPORT.message_id,
        max_length=200,
    )


class SalvageRates(Singleton):
    """The durations and yields of salvage. The rulebook gives none of these values."""

    table = "highfleet.salvage_rates"
    noun = say("salvage rates")
    heading = say("High Fleet salvage")
    is_in_setup = True

    minutes: dict[SalvageWork, Count] = field(
        "Minutes a wreck",
        default_factory=lambda: {
            SalvageWork.SURVIVORS: 30,
            SalvageWork.FUEL: 40,
            SalvageWork.PARTS: 60,
            SalvageWork.CIPHERS: 20,
        },
    )
    fuel_percent: int = field("Fuel left unburnt, %", default=25, ge=0, le=100)
    parts: int = field("Spare parts for each hex of a wreck", default=1, ge=0, le=100)
    cipher_face: int = field("A fragment is found on 1-6 from", "One roll a wreck.", default=5, ge=1, le=7)
    garrison_power: int = field("A garrison's firepower a ship", default=100, ge=1, le=MAX_COUNT)
    garrison_crew: int = field("Crew of a garrison's ship", default=40, ge=0, le=1000)
    garrison_fuel: int = field("Fuel of a garrison's ship, t", default=300, ge=0, le=10_000)
