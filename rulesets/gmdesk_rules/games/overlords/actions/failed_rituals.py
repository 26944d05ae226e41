"""Dumping and detonating a failed ritual, and the stops that ask for either."""

from fractions import Fraction
from math import floor

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Rolling, create_answer
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.text import Choice, say
from gmdesk_rules.games.overlords.procedures.points import change_points
from gmdesk_rules.games.overlords.procedures.rituals import burn_aura, end_failed_ritual
from gmdesk_rules.games.overlords.queries.candidates import get_character_side
from gmdesk_rules.games.overlords.queries.rituals import RitualBacklash
from gmdesk_rules.games.overlords.rules import sheet
from gmdesk_rules.games.overlords.state.abilities import Stat
from gmdesk_rules.games.overlords.state.characters import Pool
from gmdesk_rules.games.overlords.state.projects import FailedRitual, RitualId
from gmdesk_rules.games.overlords.state.values import Amount


def create_dump_stop(act: Act, ritual: FailedRitual) -> None:
    backlash = RitualBacklash.from_ritual(act.world, ritual)
    answers = [
        create_answer("outward", backlash.outward_label, DumpRitual(ritual=ritual.id, where=DumpTarget.OUTWARD)),
        create_answer("auras", backlash.auras_label, DumpRitual(ritual=ritual.id, where=DumpTarget.AURAS)),
        create_answer("detonate", backlash.detonation_label),
    ]
    question = say(
        "{name}: the ritual failed, with {excess} mana in excess. Where does it go?",
        name=ritual.name,
        excess=backlash.excess_mana,
    )
    act.create_stop("ritual", ritual, question, answers, side=backlash.mages[0].side, asked=question, rule="OV-23")


def create_detonation_stop(act: Act, ritual: FailedRitual) -> None:
    """Ask the master for the effect of the detonation, because the rulebook gives it no damage."""
    share = RitualBacklash.from_ritual(act.world, ritual).detonation_damage
    answers = [
        create_answer(
            "burn", say("It burns the mages: {share} to each aura", share=share), DetonateRitual(ritual=ritual.id)
        ),
        create_answer(
            "narrate",
            say("It changes no sheet; the master tells its effect"),
            DetonateRitual(ritual=ritual.id, burn=False),
        ),
    ]
    question = say(
        "{name}: the ritual detonates with {mana} mana. What does it do?", name=ritual.name, mana=ritual.mana
    )
    side_question = say("{name}: the ritual detonates, and the master will tell what it does.", name=ritual.name)
    act.create_stop(
        "ritual",
        ritual,
        question,
        answers,
        side=get_character_side(act.world, ritual.leader),
        asked=side_question,
        rule="OV-23",
    )


class DumpTarget(Choice):
    OUTWARD = "outward"
    AURAS = "auras"


class DumpRitual(Rolling):
    """Dump a failed ritual's excess: outward as a partial casting, or back into the mages' auras."""

    verb = "dump"
    title = say("Dump a failed ritual")
    rules = ("OV-23",)
    positional = ("ritual", "where")

    ritual: RitualId = field("Ritual")
    where: DumpTarget = field("Where", default=DumpTarget.OUTWARD)
    mana: Amount | None = field("Mana cast", "Outward only. Empty: all the stable part.", default=None)

    def apply(self, act: Act) -> None:
        ritual = act.world[FailedRitual][self.ritual]
        backlash = RitualBacklash.from_ritual(act.world, ritual)
        act.add_steps(backlash.list_steps())
        if self.where is DumpTarget.OUTWARD:
            self._cast_stable_part(act, ritual, backlash.stable_mana)
            return
        end_failed_ritual(
            act,
            ritual,
            say("{name}: {excess} mana goes back into the auras.", name=ritual.name, excess=backlash.excess_mana),
        )
        for mage, burn in zip(backlash.mages, backlash.aura_burns, strict=True):
            _add_burn_step(act, burn, backlash.excess_per_mage, sheet.compute_ability_value(mage, Stat.CONDUCTIVITY))
            burn_aura(act, mage, burn, change_points(mage, Pool.MANA, floor(backlash.excess_per_mage)))

    def _cast_stable_part(self, act: Act, ritual: FailedRitual, stable_mana: int) -> None:
        cast_mana = stable_mana if self.mana is None else self.mana
        act.require(cast_mana <= stable_mana, "OV-23", say("Only {stable} mana is stable.", stable=stable_mana))
        end_failed_ritual(
            act,
            ritual,
            say(
                "{name}: cast in part, with {cast} of {mana} mana.", name=ritual.name, cast=cast_mana, mana=ritual.mana
            ),
        )


def _add_burn_step(act: Act, burn: int, share: Fraction, conductivity: Fraction) -> None:
    working = say("share {share} − Conductivity {conductivity}", share=share, conductivity=conductivity)
    act.add_step(say("Aura damage"), burn, working, "OV-23")


class DetonateRitual(Rolling):
    """Set off a failed ritual now."""

    verb = "detonate"
    title = say("Detonate a failed ritual")
    rules = ("OV-23",)
    positional = ("ritual",)

    ritual: RitualId = field("Ritual")
    burn: bool = field("Burn the mages", "Its mana is shared among their auras as damage.", default=True)

    def apply(self, act: Act) -> None:
        ritual = act.world[FailedRitual][self.ritual]
        backlash = RitualBacklash.from_ritual(act.world, ritual)
        end_failed_ritual(
            act, ritual, say("{name}: {mana} mana detonates.", name=ritual.name, mana=ritual.mana), Severity.BAD
        )
        for mage in backlash.mages if self.burn else ():
            working = say("{mana} mana / {mages}", mana=ritual.mana, mages=len(backlash.mages))
            act.add_step(say("Aura damage"), backlash.detonation_damage, working, "OV-23")
            burn_aura(act, mage, backlash.detonation_damage)
