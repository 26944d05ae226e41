"""The registry of the actions of Good Overlords."""

from gmdesk_rules.games.overlords.actions.checks import RollCheck
from gmdesk_rules.games.overlords.actions.damage import HarmFighters
from gmdesk_rules.games.overlords.actions.deployment import InstallTool, LaunchMachine
from gmdesk_rules.games.overlords.actions.encounters import BeginEncounter, EndEncounter, JoinEncounter
from gmdesk_rules.games.overlords.actions.equipment import EquipCharacter, EquipSquad, StowGear
from gmdesk_rules.games.overlords.actions.failed_rituals import DetonateRitual, DumpRitual
from gmdesk_rules.games.overlords.actions.forces import MendCombatants, MusterSquad, RecruitCharacter, ReviveCharacter
from gmdesk_rules.games.overlords.actions.gear_designs import DesignGear
from gmdesk_rules.games.overlords.actions.orders import DeclareOrder
from gmdesk_rules.games.overlords.actions.phases import AdvancePhases, FinishProject
from gmdesk_rules.games.overlords.actions.production import BeginProduction, SplitProduction
from gmdesk_rules.games.overlords.actions.research import BeginResearch
from gmdesk_rules.games.overlords.actions.rituals import CastRitual
from gmdesk_rules.games.overlords.actions.sheets import RestCharacters, SetAbility, SetPoints
from gmdesk_rules.games.overlords.actions.shields import RaiseShield
from gmdesk_rules.games.overlords.actions.ship_designs import AddCompartment, DesignShip, LinkCompartments
from gmdesk_rules.games.overlords.actions.stores import SetResource, SetSouls, SetStock, SetTechnology
from gmdesk_rules.games.overlords.actions.turns import FightToEnd, ResolveOrder, ResolveTurn

ACTIONS = (
    RollCheck,
    BeginProduction,
    BeginResearch,
    CastRitual,
    SetAbility,
    SetPoints,
    RestCharacters,
    SplitProduction,
    DumpRitual,
    DetonateRitual,
    AdvancePhases,
    FinishProject,
    SetSouls,
    SetResource,
    SetStock,
    SetTechnology,
    BeginEncounter,
    JoinEncounter,
    DeclareOrder,
    ResolveOrder,
    ResolveTurn,
    FightToEnd,
    RaiseShield,
    HarmFighters,
    EndEncounter,
    RecruitCharacter,
    MusterSquad,
    EquipCharacter,
    EquipSquad,
    StowGear,
    MendCombatants,
    ReviveCharacter,
    DesignGear,
    DesignShip,
    AddCompartment,
    LinkCompartments,
    InstallTool,
    LaunchMachine,
)
