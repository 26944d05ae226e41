"""Rolling the Strength of a fleet, for a battle stage or a bombardment."""

from typing import NamedTuple

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.text import Value, say
from gmdesk_rules.games.hapesire.rules import ships
from gmdesk_rules.games.hapesire.rules.ships import ShipCounts, StarshipBattery
from gmdesk_rules.games.hapesire.state.battles import BattleDuty


class FleetSalvo(NamedTuple):
    """A side's rolled Strength. `total` decides the stage; `damage` excludes the boarders."""

    total: int
    damage: int
    piercing: int
    focus: int


def add_strength_step(act: Act, name: str, fleet: ShipCounts) -> None:
    low, high = ships.compute_strength_range(fleet)
    working = say(
        "mean Strength, {low} to {high}; units {units}, Focus {focus}",
        low=low,
        high=high,
        units=fleet.total(),
        focus=ships.compute_total_focus(fleet),
    )
    act.add_step(name, ships.compute_mean_strength(fleet), working, "HP-03")


def roll_salvo(act: Act, empire_id: str, name: str, fleet: ShipCounts, rule: str) -> FleetSalvo:
    rolled = [
        (
            battery,
            act.roll(
                str(dice), empire_id, rule, _format_battery_label(name, battery) if act.is_narrating else ""
            ).total,
        )
        for battery, dice in ships.group_dice_by_battery(fleet).items()
    ]
    return FleetSalvo(
        total=ships.compute_total_strength(rolled),
        damage=ships.compute_total_strength([(battery, total) for battery, total in rolled if not battery.boarding]),
        piercing=ships.compute_total_strength([(battery, total) for battery, total in rolled if battery.piercing]),
        focus=ships.compute_total_focus(fleet),
    )


def _format_battery_label(name: str, battery: StarshipBattery) -> Value:
    label: list[Value] = [name]
    if (percent := ships.STRENGTH_PERCENT[battery.status]) < 100:
        label.append(f"×{percent}%")
    if battery.piercing:
        label.append(say("past shields"))
    if battery.boarding:
        label.append(BattleDuty.BOARDING)
    return label
