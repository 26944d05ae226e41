"""The twelve stats and the 36 skills, in the book's tree (OV-05)."""

from typing import Annotated

from pydantic import Field

from gmdesk_rules.engine.text import Choice

type Modifier = Annotated[int, Field(ge=-30, le=100)]
"""A row of the scale. The rulebook prints rows 0 to 39."""


class Stat(Choice):
    MIGHT = "Might"
    MOBILITY = "Mobility"
    TOUGHNESS = "Toughness"
    CONDUCTIVITY = "Conductivity"
    CAPACITY = "Capacity"
    STABILITY = "Stability"
    SUPPRESSION = "Suppression"
    SELF_CONTROL = "Self-control"
    WILL = "Will"
    COMPLEXITY = "Complexity"
    PERFORMANCE = "Performance"
    RESILIENCE = "Resilience"


class Skill(Choice):
    DUEL = "Duel"
    EXTERMINATION = "Extermination"
    DEFENCE = "Defence"
    VEHICLES = "Vehicles"
    WARSHIPS = "Warships"
    DRONES = "Drones"
    SNIPER = "Sniper"
    ARTILLERY = "Artillery"
    PROTECTIVE = "Protective"
    READ_STRENGTH = "Read strength"
    READ_TACTICS = "Read tactics"
    READ_MORALE = "Read morale"
    COMBAT_COMMAND = "Combat command"
    ENGINEERING_COMMAND = "Engineering command"
    DEFENCE_COMMAND = "Defence command"
    MANOEUVRING = "Manoeuvring"
    SYSTEMS = "Systems"
    DAMAGE_CONTROL = "Damage control"
    PHYSICS = "Physics"
    ALGORITHMS = "Algorithms"
    BIOLOGY = "Biology"
    BATTLE_MAGIC = "Battle magic"
    RITUAL = "Ritual"
    ARTIFICE = "Artifice"
    KINETICS = "Kinetics"
    SENSING = "Sensing"
    DOMINATION = "Domination"
    NEGOTIATION = "Negotiation"
    INTIMIDATION = "Intimidation"
    ORATORY = "Oratory"
    LOGISTICS = "Logistics"
    PRODUCTION = "Production"
    GOVERNANCE = "Governance"
    LAW = "Law"
    FINANCE = "Finance"
    TRADE = "Trade"


type Ability = Stat | Skill


class Layer(Choice):
    """A part of a being that has its own size and hit points."""

    BODY = "Body"
    AURA = "Aura"
    PSYCHOFORM = "Psychoform"


class AbilityBranch(Choice):
    """The branches of the ability tree that are not layers."""

    MIND = "Mind"
    TACTICS = "Tactics"
    COMBAT = "Combat"
    PILOTING = "Piloting"
    SUPPORT = "Support"
    STRATEGY = "Strategy"
    ENEMY_ANALYSIS = "Enemy analysis"
    ARMY_COMMAND = "Army command"
    SHIP_COMMAND = "Ship command"
    SCIENCE = "Science"
    TECHNOLOGY = "Technology"
    MAGIC = "Magic"
    PSIONICS = "Psionics"
    LEADERSHIP = "Leadership"
    DIPLOMACY = "Diplomacy"
    ORGANISATION = "Organisation"
    ECONOMICS = "Economics"


STAT_TREE: dict[Layer | AbilityBranch, tuple[Stat, ...]] = {
    Layer.BODY: (Stat.MIGHT, Stat.MOBILITY, Stat.TOUGHNESS),
    Layer.AURA: (Stat.CONDUCTIVITY, Stat.CAPACITY, Stat.STABILITY),
    Layer.PSYCHOFORM: (Stat.SUPPRESSION, Stat.SELF_CONTROL, Stat.WILL),
    AbilityBranch.MIND: (Stat.COMPLEXITY, Stat.PERFORMANCE, Stat.RESILIENCE),
}

SKILL_TREE: dict[AbilityBranch, dict[AbilityBranch, tuple[Skill, ...]]] = {
    AbilityBranch.TACTICS: {
        AbilityBranch.COMBAT: (Skill.DUEL, Skill.EXTERMINATION, Skill.DEFENCE),
        AbilityBranch.PILOTING: (Skill.VEHICLES, Skill.WARSHIPS, Skill.DRONES),
        AbilityBranch.SUPPORT: (Skill.SNIPER, Skill.ARTILLERY, Skill.PROTECTIVE),
    },
    AbilityBranch.STRATEGY: {
        AbilityBranch.ENEMY_ANALYSIS: (Skill.READ_STRENGTH, Skill.READ_TACTICS, Skill.READ_MORALE),
        AbilityBranch.ARMY_COMMAND: (Skill.COMBAT_COMMAND, Skill.ENGINEERING_COMMAND, Skill.DEFENCE_COMMAND),
        AbilityBranch.SHIP_COMMAND: (Skill.MANOEUVRING, Skill.SYSTEMS, Skill.DAMAGE_CONTROL),
    },
    AbilityBranch.SCIENCE: {
        AbilityBranch.TECHNOLOGY: (Skill.PHYSICS, Skill.ALGORITHMS, Skill.BIOLOGY),
        AbilityBranch.MAGIC: (Skill.BATTLE_MAGIC, Skill.RITUAL, Skill.ARTIFICE),
        AbilityBranch.PSIONICS: (Skill.KINETICS, Skill.SENSING, Skill.DOMINATION),
    },
    AbilityBranch.LEADERSHIP: {
        AbilityBranch.DIPLOMACY: (Skill.NEGOTIATION, Skill.INTIMIDATION, Skill.ORATORY),
        AbilityBranch.ORGANISATION: (Skill.LOGISTICS, Skill.PRODUCTION, Skill.GOVERNANCE),
        AbilityBranch.ECONOMICS: (Skill.LAW, Skill.FINANCE, Skill.TRADE),
    },
}

BRANCH_BY_ABILITY: dict[Ability, Layer | AbilityBranch] = {
    **{stat: branch for branch, stats in STAT_TREE.items() for stat in stats},
    **{skill: branch for trunk in SKILL_TREE.values() for branch, skills in trunk.items() for skill in skills},
}

ABILITY_BY_NAME: dict[str, Ability] = {ability.value: ability for ability in BRANCH_BY_ABILITY}
