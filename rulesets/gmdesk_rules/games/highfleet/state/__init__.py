"""The saved entities of a High Fleet campaign."""

from gmdesk_rules.games.highfleet.state.arsenal import Aircraft, Sensor, ShipClass, Weapon
from gmdesk_rules.games.highfleet.state.cities import City, Good
from gmdesk_rules.games.highfleet.state.commanders import Commander, CommanderClass, Trait
from gmdesk_rules.games.highfleet.state.fleets import Fleet, Ship
from gmdesk_rules.games.highfleet.state.knowledge import (
    Bearing,
    Contact,
    DemandForecast,
    HubList,
    KnownCity,
    NamedCounter,
)
from gmdesk_rules.games.highfleet.state.radio import Cipher, Intercept, Radiogram
from gmdesk_rules.games.highfleet.state.settings import (
    Clock,
    ClockStops,
    Doctrine,
    FleetRules,
    MapSettings,
    SalvageRates,
)
from gmdesk_rules.games.highfleet.state.strikes import ScoutingReport, Strike
from gmdesk_rules.games.highfleet.state.tactical.battles import Battle, BattleMissile, Combatant, Salvo
from gmdesk_rules.games.highfleet.state.tactical.settings import BoardRules
from gmdesk_rules.games.highfleet.state.timers import Alarm, Timer
from gmdesk_rules.games.highfleet.state.wrecks import WreckSite

ENTITIES = (
    Clock,
    FleetRules,
    ClockStops,
    Doctrine,
    SalvageRates,
    MapSettings,
    Commander,
    Fleet,
    Ship,
    City,
    Radiogram,
    Intercept,
    Cipher,
    DemandForecast,
    HubList,
    Contact,
    Bearing,
    KnownCity,
    NamedCounter,
    Timer,
    Alarm,
    WreckSite,
    ShipClass,
    Weapon,
    Aircraft,
    Sensor,
    Good,
    Trait,
    CommanderClass,
    Strike,
    ScoutingReport,
    BoardRules,
    Battle,
    Combatant,
    Salvo,
    BattleMissile,
)
