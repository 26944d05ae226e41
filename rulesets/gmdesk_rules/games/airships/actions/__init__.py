"""The registry of the airship skirmish's actions."""

from gmdesk_rules.games.airships.actions.deployment import DeployAirship, LaunchCraft
from gmdesk_rules.games.airships.actions.firing import FireGuns, MeasureRange
from gmdesk_rules.games.airships.actions.hits import DealHits, MarkBoxes, SilenceGun
from gmdesk_rules.games.airships.actions.mounts import MountGuns
from gmdesk_rules.games.airships.actions.movement import MoveCraft, SteerAirship
from gmdesk_rules.games.airships.actions.pools import RollBoarding, RollFlak
from gmdesk_rules.games.airships.actions.turn import AdvancePhase

ACTIONS = (
    SteerAirship,
    FireGuns,
    MeasureRange,
    RollFlak,
    RollBoarding,
    MarkBoxes,
    DealHits,
    SilenceGun,
    LaunchCraft,
    MoveCraft,
    DeployAirship,
    MountGuns,
    AdvancePhase,
)
