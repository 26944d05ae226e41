"""The pictures in `screenshots/`, taken from the seeded demos."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from gmdesk.publishing import exports
from gmdesk_rules.engine.state.core import Side
from gmdesk_rules.engine.text import use_language
from scripts.picture import render_picture
from scripts.scenes import PANES, WIZARDS, Scene
from tests.support.screen import ScreenDriver

OUTPUT_DIRECTORY = Path(__file__).parent.parent / "screenshots"
SIZE, BOARD_SIZE = (110, 30), (120, 40)
SCENES = PANES | WIZARDS | {"forecast": Scene(("hapesire",), "4 f ctrl+t")}
_FORECAST_BATCHES = 100


def take_screenshots(scratch):
    for name, scene in SCENES.items():
        size = BOARD_SIZE if name in ("battle", "helm") else SIZE
        screen = ScreenDriver(scene.create_campaign(scratch / name), size).press_keys(f"escape {scene.keys}")
        for _ in range(_FORECAST_BATCHES):
            screen.run_timers()
        yield name, render_picture(screen.rows)
    campaign = PANES["battle"].create_campaign(scratch / "post")
    for path in exports.save_maps(campaign, campaign.world[Side]["asel"]):
        yield f"post-{path.stem.rpartition('-')[2]}", Image.open(io.BytesIO(path.read_bytes())).quantize(128)


if __name__ == "__main__":
    OUTPUT_DIRECTORY.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as directory, use_language("en"):
        for name, image in take_screenshots(Path(directory)):
            image.save(OUTPUT_DIRECTORY / f"{name}.png", optimize=True)
