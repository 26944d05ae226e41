"""Putting airships and small craft on the table."""

from fractions import Fraction

from gmdesk_rules.engine.actions.act import Act
from gmdesk_rules.engine.actions.action import Action
from gmdesk_rules.engine.actions.hooks import field_suggestion
from gmdesk_rules.engine.state.core import SideId
from gmdesk_rules.engine.state.models import MAX_NAME_LENGTH, field
from gmdesk_rules.engine.state.world import World
from gmdesk_rules.engine.text import format_value, say
from gmdesk_rules.games.airships.messages import format_position
from gmdesk_rules.games.airships.procedures.deployment import add_piece
from gmdesk_rules.games.airships.procedures.movement import draw_arrowhead
from gmdesk_rules.games.airships.procedures.requirements import require_in_play
from gmdesk_rules.games.airships.queries.audiences import list_public_audience
from gmdesk_rules.games.airships.queries.deployment import (
    compute_deployment_pose,
    find_side_to_deploy,
    generate_piece_name,
)
from gmdesk_rules.games.airships.queries.vessels import build_vessel
from gmdesk_rules.games.airships.state.designs import MAX_ALTITUDE, AirshipDesign, DesignId
from gmdesk_rules.games.airships.state.pieces import (
    MAX_TABLE_SIZE,
    Airship,
    AirshipId,
    Coordinate,
    SmallCraft,
)
from gmdesk_rules.games.airships.state.skirmish import Skirmish


class DeployAirship(Action):
    """Put a new airship on the table. Unless told where, it joins its side's line at the left or the right edge."""

    verb = "deploy"
    title = say("Deploy an airship")
    rules = ("AS-04", "AS-14")
    positional = ("design", "side", "name")
    preview_pane = "table"

    design: DesignId = field("Design")
    side: SideId = field("Side", "Add sides in Setup.")
    name: str = field("Name", "Empty: the design's name.", default="", max_length=MAX_NAME_LENGTH)
    x: Coordinate | None = field("X", "Units from the left edge.", default=None, ge=0, le=MAX_TABLE_SIZE)
    y: Coordinate | None = field("Y", "Units from the top edge.", default=None, ge=0, le=MAX_TABLE_SIZE)
    course: int | None = field("Course", "Degrees clockwise from the top of the table.", default=None, ge=0, le=359)
    altitude: int = field("Altitude", "From 0, the ground, to 7, the stratosphere.", default=3, ge=0, le=MAX_ALTITUDE)

    @classmethod
    @field_suggestion("design")
    def suggest_design(cls, world: World) -> str | None:
        return next(iter(world[AirshipDesign].ids), None)

    @classmethod
    @field_suggestion("side")
    def suggest_side(cls, world: World) -> str | None:
        return find_side_to_deploy(world)

    @classmethod
    @field_suggestion("x")
    def suggest_x(cls, world: World, side: str) -> Fraction:
        return compute_deployment_pose(world, side).x

    @classmethod
    @field_suggestion("y")
    def suggest_y(cls, world: World, side: str) -> Fraction:
        return compute_deployment_pose(world, side).y

    @classmethod
    @field_suggestion("course")
    def suggest_course(cls, world: World, side: str) -> int:
        return compute_deployment_pose(world, side).course

    def apply(self, act: Act) -> None:
        world = act.world
        name = self.name or generate_piece_name(world, Airship, self.side, world[AirshipDesign].get_name(self.design))
        default_pose = compute_deployment_pose(world, self.side)
        ship = Airship.model_validate(default_pose._asdict() | self.dump_row() | {"name": name})
        skirmish = world.get_singleton(Skirmish)
        act.require(
            ship.x <= skirmish.width and ship.y <= skirmish.depth,
            "AS-02",
            say("That is off the table, which is {width} by {depth}.", width=skirmish.width, depth=skirmish.depth),
        )
        add_piece(act, ship)
        draw_arrowhead(act, ship)
        act.event(
            say("{name} takes its place: {place}.", name=name, place=format_position(ship)),
            "AS-04",
            audience=list_public_audience(),
        )


class LaunchCraft(Action):
    """Put a token for small craft beside the airship that sends it."""

    verb = "sortie"
    title = say("Send out small craft")
    rules = ("AS-14",)
    positional = ("ship", "name")

    ship: AirshipId = field("Airship")
    name: str = field("Name", default="", max_length=MAX_NAME_LENGTH)

    def apply(self, act: Act) -> None:
        carrier = build_vessel(act.world, self.ship)
        require_in_play(act, carrier)
        name = self.name or generate_piece_name(act.world, SmallCraft, carrier.ship.side, format_value(say("Boat")))
        position = carrier.ship.model_dump(include={"side", "x", "y", "course", "altitude"})
        add_piece(act, SmallCraft(name=name, **position))
        act.event(
            say("{ship} sends out {name}.", ship=carrier.name, name=name), "AS-14", audience=list_public_audience()
        )
