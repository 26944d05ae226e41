"""The airship skirmish's part of the benchmark campaigns."""

from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.games.airships.state.boxes import SheetSection
from gmdesk_rules.games.airships.state.designs import AirshipDesign
from gmdesk_rules.games.airships.state.pieces import Airship, SmallCraft
from gmdesk_rules.games.airships.state.skirmish import Skirmish, SkirmishPhase

SHIP_COUNT = 12
SHIPS_PER_TOKEN = 4


def populate_world(world, scale):
    """Add 12 airships and 3 tokens for each unit of scale, in a fire phase."""
    sides = [world[Side].add(Side(name=f"Admiralty {number}")).id for number in (1, 2)]
    skirmish, designs = world.get_singleton(Skirmish), world[AirshipDesign].ids
    skirmish.width, skirmish.phase, skirmish.order = 60 + 12 * scale, SkirmishPhase.FIRE, sides
    for number in range(SHIP_COUNT * scale):
        position = {
            "side": sides[number % 2],
            "x": 37 * number % skirmish.width,
            "y": 11 * number % skirmish.depth,
            "course": 25 * number % 360,
            "altitude": 1 + number % 6,
        }
        struck = {SheetSection.FRAME: number % 3, SheetSection.ENGINE: number % 2}
        design = designs[number % len(designs)]
        world[Airship].add(Airship(name=f"Aerostat {number + 1}", design=design, struck=struck, **position))
        if number % SHIPS_PER_TOKEN == 0:
            world[SmallCraft].add(
                SmallCraft(name=f"Boat {number + 1}", **position | {"y": (position["y"] + 3) % skirmish.depth})
            )


def add_edge_cases(world):
    """500 airships of one side, at one point."""
    side, design = world[Side].ids[0], world[AirshipDesign].ids[0]
    for number in range(500):
        world[Airship].add(Airship(name=f"Swarm {number + 1}", design=design, side=side, x=30, y=20, altitude=3))
