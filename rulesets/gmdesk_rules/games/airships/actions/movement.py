"""Moving an airship under the movement rules, and small craft without limits."""

from fractions import Fraction

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.events import Severity
from gmdesk_rules.engine.actions.hooks import field_choices, field_suggestion
from gmdesk_rules.engine.state.kinds import FixedField
from gmdesk_rules.engine.state.models import field
from gmdesk_rules.engine.state.number_fields import AmountField
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import say
from gmdesk_rules.games.airships.actions.fields import PathText, TargetAltitude
from gmdesk_rules.games.airships.procedures.damage import apply_hit, commit_pending_hits
from gmdesk_rules.games.airships.procedures.movement import (
    add_initiative_steps,
    move_piece,
    require_altitude_within_lift,
    require_can_move,
    require_path_within_speed,
    require_valid_turns,
)
from gmdesk_rules.games.airships.queries.audiences import list_public_audience
from gmdesk_rules.games.airships.queries.vessels import build_vessel, list_vessels_in_play
from gmdesk_rules.games.airships.rules import movement
from gmdesk_rules.games.airships.rules.paths import parse_path
from gmdesk_rules.games.airships.state.boxes import SheetSection
from gmdesk_rules.games.airships.state.pieces import (
    Airship,
    AirshipId,
    CraftId,
    SmallCraft,
)


class SteerAirship(Action):
    """Move an airship along a path such as `3 r45 2`, and change its altitude. A bare r or l is its sharpest turn."""

    verb = "steer"
    title = say("Move an airship")
    rules = ("AS-01", "AS-02", "AS-03", "AS-04", "AS-13")
    positional = ("ship", "path")
    preview_pane = "table"

    ship: AirshipId = field("Airship")
    path: PathText = ""
    altitude: TargetAltitude = None
    berth: bool = field("At a berth", "Elsewhere most ships are damaged.", default=False)

    @classmethod
    @field_suggestion("ship")
    def suggest_ship(cls, world: World) -> str | None:
        return next((vessel.ship.id for vessel in list_vessels_in_play(world) if vessel.is_waiting_to_move), None)

    @classmethod
    @field_suggestion("altitude")
    def suggest_altitude(cls, world: World, ship: str) -> int:
        return world[Airship][ship].altitude

    @classmethod
    @field_choices("altitude")
    def allow_relative_altitude(cls, world: World, ship: str) -> AmountField:
        return AmountField(world[Airship][ship].altitude)

    @classmethod
    @field_choices("berth")
    def hide_berth_unless_landing(cls, world: World, ship: str, altitude: int | None = None) -> FixedField | None:
        return None if altitude == 0 else FixedField()

    def apply(self, act: Act) -> None:
        vessel = build_vessel(act.world, self.ship)
        ship = vessel.ship
        path = parse_path(self.path, vessel.design.sharpest_turn or 90)
        altitude = ship.altitude if self.altitude is None else self.altitude
        require_can_move(act, vessel)
        require_path_within_speed(act, vessel, path)
        require_valid_turns(act, vessel, path)
        require_altitude_within_lift(act, vessel, altitude)
        act.require(
            not path or ship.altitude or altitude, "AS-04", say("{name} must take off to move.", name=ship.name)
        )
        add_initiative_steps(act, ship)
        is_landing = altitude == 0 < ship.altitude
        ship.moved = True
        move_piece(act, ship, path, altitude, "AS-02")
        if is_landing and not (self.berth or vessel.design.lands_anywhere):
            apply_hit(act, vessel, SheetSection.FRAME)
            act.event(
                say("{name} damages its frame in landing.", name=ship.name),
                "AS-13",
                Severity.BAD,
                audience=list_public_audience(ship),
            )
            commit_pending_hits(act, vessel)


class MoveCraft(Action):
    """Move a token for small craft. The book sets it no limits, so the master does."""

    verb = "shift"
    title = say("Move small craft")
    rules = ("AS-14",)
    positional = ("craft", "path")
    preview_pane = "table"

    craft: CraftId = field("Small craft")
    path: PathText = ""
    altitude: TargetAltitude = None

    @classmethod
    @field_suggestion("craft")
    def suggest_craft(cls, world: World) -> str | None:
        return next(iter(world[SmallCraft].ids), None)

    @classmethod
    @field_suggestion("altitude")
    def suggest_altitude(cls, world: World, craft: str) -> int:
        return world[SmallCraft][craft].altitude

    @classmethod
    @field_choices("altitude")
    def allow_relative_altitude(cls, world: World, craft: str) -> AmountField:
        return AmountField(world[SmallCraft][craft].altitude)

    def apply(self, act: Act) -> None:
        craft, path = act.world[SmallCraft][self.craft], parse_path(self.path)
        cost = movement.compute_path_cost(path, Fraction(1))
        act.add_step(say("Distance"), cost.ahead + cost.astern)
        move_piece(act, craft, path, craft.altitude if self.altitude is None else self.altitude, "AS-14")
