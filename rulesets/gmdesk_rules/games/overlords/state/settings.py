"""The house rules and the phase counter."""

from gmdesk_rules.engine.state.models import Singleton, field
from gmdesk_rules.engine.text import Choice, say


class SizePenaltyRule(Choice):
    ABSOLUTE = "absolute"
    RELATIVE = "relative"


class SizeDifficultyRule(Choice):
    SIZE = "size"
    MODIFIER = "modifier"


class ResearchCheckRule(Choice):
    BOTH = "both"
    MEAN = "mean"


class HouseRules(Singleton):
    table = "overlords.house_rules"
    noun = say("house rules")
    heading = say("Good Overlords: house rules")
    is_in_setup = True

    passive_bonus: int = field("Passive bonus", "Added to passive defence (OV-02).", default=0, ge=-100, le=100)
    size_penalty: SizePenaltyRule = field(
        "Size penalty",
        "In combat: the whole size modifier, or only its excess over the target's (OV-03).",
        default=SizePenaltyRule.ABSOLUTE,
    )
    size_difficulty: SizeDifficultyRule = field(
        "Size difficulty",
        "For rituals and plants: the size itself, or its size modifier (OV-22, OV-26).",
        default=SizeDifficultyRule.SIZE,
    )
    research_check: ResearchCheckRule = field(
        "Research check",
        "Two rolls that must both succeed, or one on the mean of skill and Complexity (OV-28).",
        default=ResearchCheckRule.BOTH,
    )


class PhaseCounter(Singleton):
    table = "overlords.calendar"
    noun = say("phase counter")
    heading = say("Good Overlords: phase")
    is_in_setup = True

    phase: int = field("Phase", default=1, ge=1, le=10**6)
