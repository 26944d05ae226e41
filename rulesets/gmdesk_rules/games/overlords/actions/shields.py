"""Raising a fighter's shield."""

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.errors import RuleViolationError
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.overlords.actions.field_types import NonNegativeAmountField
from gmdesk_rules.games.overlords.queries.battle import EncounterContext
from gmdesk_rules.games.overlords.queries.stores import get_store
from gmdesk_rules.games.overlords.queries.units import LAYER_BY_POWER, CombatUnit
from gmdesk_rules.games.overlords.state.catalogue import Technology
from gmdesk_rules.games.overlords.state.encounters import Fighter, FighterId
from gmdesk_rules.games.overlords.state.gear import GearFitting
from gmdesk_rules.games.overlords.state.projects import PowerStat
from gmdesk_rules.games.overlords.state.values import Amount


class RaiseShield(Action):
    """Feed a shield from a fighter's Might, Conductivity or Suppression. It refills each turn, and 0 drops it."""

    verb = "shield"
    title = say("Raise a shield")
    rules = ("OV-20",)
    positional = ("who", "points", "power")

    who: FighterId = field("Fighter")
    power: PowerStat | None = field("Fed by", "Empty: the strongest.", default=None)
    points: Amount = field("Points", "They are lost to damage, reach and checks.")

    @classmethod
    @field_suggestion("points")
    def suggest_points(cls, world: World, who: str, power: PowerStat | None = None) -> int:
        unit = EncounterContext.from_fighter(world, who).get_unit(who)
        return unit.compute_power(LAYER_BY_POWER[_choose_shield_power(unit, power)]) // 2

    @classmethod
    @field_choices("points")
    def build_points_field(cls, world: World, who: str) -> NonNegativeAmountField:
        return NonNegativeAmountField(world[Fighter][who].shield)

    def apply(self, act: Act) -> None:
        unit = EncounterContext.from_fighter(act.world, self.who).get_unit(self.who)
        act.require(unit.is_standing or not self.points, "OV-07", say("{name} is out of the fight.", name=unit.name))
        power = _choose_shield_power(unit, self.power)
        max_points = unit.compute_power(LAYER_BY_POWER[power])
        if self.points > max_points:
            raise RuleViolationError(
                say("{pool}: {name} has at most {most}.", pool=power, name=unit.name, most=max_points), "OV-20"
            )
        act.add_step(power, max_points - self.points, f"{max_points} − {self.points}", "OV-20")
        has_technology = any(act.world[Technology][id].shields for id in get_store(act.world, unit.side).technologies)
        reason = say("{name} has neither the technology nor the gear for a shield.", name=unit.name)
        act.require(not self.points or has_technology or unit.has_fitting(GearFitting.SHIELD), "OV-20", reason)
        unit.fighter.shield, unit.fighter.shield_from = self.points, power
        act.event(
            say("{name}: a shield of {points}, fed by {power}.", name=unit.name, points=self.points, power=power),
            "OV-20",
            audience=[unit.side],
        )


def _choose_shield_power(unit: CombatUnit, power: PowerStat | None) -> PowerStat:
    return power or max(PowerStat, key=lambda candidate: unit.compute_power(LAYER_BY_POWER[candidate]))
