"""The registry of Hapesire's actions."""

from gmdesk_rules.games.hapesire.actions.armadas import CommissionShips, MoveArmada, RefitArmada, TransferShips
from gmdesk_rules.games.hapesire.actions.armies import AssaultArmy, DispatchArmy, InvadePlanet, LevyArmy
from gmdesk_rules.games.hapesire.actions.battles import FightStage, RetreatFromBattle, StartBattle
from gmdesk_rules.games.hapesire.actions.bombardment import BombardPlanet
from gmdesk_rules.games.hapesire.actions.clock import AdvanceSlot, AdvanceTurn
from gmdesk_rules.games.hapesire.actions.empires import ChartPlanet, FoundEmpire, RollSkillTest
from gmdesk_rules.games.hapesire.actions.expansion import AnnexPlanet, EnlightenPlanet
from gmdesk_rules.games.hapesire.actions.first_contact import MakeFirstContact
from gmdesk_rules.games.hapesire.actions.manoeuvres import AttemptManoeuvre, BoardShips, FireAtLongRange, RamShip
from gmdesk_rules.games.hapesire.actions.raids import PlunderPlanet
from gmdesk_rules.games.hapesire.actions.revolts import ProvokeRevolt

ACTIONS = (
    FightStage,
    StartBattle,
    FireAtLongRange,
    BoardShips,
    RamShip,
    AttemptManoeuvre,
    RetreatFromBattle,
    InvadePlanet,
    BombardPlanet,
    PlunderPlanet,
    AssaultArmy,
    MakeFirstContact,
    AnnexPlanet,
    EnlightenPlanet,
    MoveArmada,
    RefitArmada,
    CommissionShips,
    TransferShips,
    LevyArmy,
    DispatchArmy,
    ProvokeRevolt,
    RollSkillTest,
    FoundEmpire,
    ChartPlanet,
    AdvanceSlot,
    AdvanceTurn,
)
