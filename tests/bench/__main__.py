"""`make bench`: gmdesk against a minimal Textual app (the floor) and its peers. Arguments select the sections."""

import copy
import os
import sys
import tempfile
import time
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from statistics import median, quantiles

import icepool
import tomli_w

from gmdesk.config.garbage_collector import enable_garbage_collection
from gmdesk.presenters.tabs import TAB_HOTKEYS, list_tabs
from gmdesk_rules.engine.campaign.lifecycle import build_initial_tables, create_from_tables, open_campaign
from gmdesk_rules.engine.dice.notation import parse_expression
from gmdesk_rules.engine.dice.odds import compute_odds
from gmdesk_rules.engine.loader import create_world, get_default_games, list_installed_games, load_games
from gmdesk_rules.engine.state.changes import apply_changes
from gmdesk_rules.engine.storage.document import build_document
from tests.bench.campaigns import generate_campaign
from tests.bench.highfleet_tactical import crowd_board
from tests.bench.sweep import run_sweep
from tests.bench.timing import format_miss, measure_median_ms, measure_process_ms, print_comparison, print_row
from tests.support.terminal import GMDESK, TerminalProgram

PEERS = Path(".peers").resolve()
BASELINE_COMMAND = [sys.executable, Path(__file__).with_name("baselines.py")]
START_COUNT = 21
SECTIONS = ("start", "keys", "forecast", "panes", "rest", "dice", "saving", "history", "games", "commands", "sweep")

PANE_KEYS = {
    tab.id: TAB_HOTKEYS.get(tab.id, str(n % 10))
    for n, tab in enumerate(list_tabs(load_games(tuple(get_default_games()))), 1)
}

# Each scenario has its setup keys, its measured keys, and the maximum output in bytes for one key.
KEY_SCENARIOS = {
    "map cursor": (PANE_KEYS["map"], "right down left up " * 8, 4000),
    "drawing a route": (PANE_KEYS["map"] + " o", "down right up left " * 8, 4000),
    "fleet list": (PANE_KEYS["fleets"], "down " * 32, 4000),
    "city list": (PANE_KEYS["cities"], "down " * 32, 4000),
    "character list": (PANE_KEYS["characters"], "down " * 28, 4000),
    "sheet cursor": (PANE_KEYS["characters"] + " tab", "down " * 32, 1600),
    "log": (PANE_KEYS["log"], "down " * 32, 4000),
    "typing a command": (":", " ".join("note") + " space " + " ".join("thefleetlandsatdawn"), 1600),
    "typing a roll": ("r", " ".join("3d6+2d8+4") + " backspace" * 9, 1600),
    "typing in a wizard": (PANE_KEYS["characters"] + " t tab tab tab", "1 2 backspace backspace " * 6, 4000),
}
BOARD_KEY_SCENARIOS = {
    "board cursor": "up " * 13 + "down " * 13 + "left " * 7 + "right " * 14 + "left " * 7,
    "next ship": "N " * 28,
}
POST_SENTENCE = "The wind drove sand over the deck all night, and nobody in the crew could sleep.\n"


def measure_start_ms(*programs):
    """Return each program's median start time. The runs are interleaved, so machine load affects all equally."""
    starts = [[] for _ in programs]
    for _ in range(START_COUNT + 1):
        for samples, (command, ready_text) in zip(starts, programs, strict=True):
            with TerminalProgram(command, ready_text) as program:
                samples.append(program.start_ms)
    return [median(samples[1:]) for samples in starts]


def measure_tab_switch_ms(command, ready_text, keys):
    with TerminalProgram(command, ready_text) as program:
        program.wait_until_quiet(0.4)
        return median(burst.latency_ms for key in keys.split() if (burst := program.press_key(key, 0.2)).data)


def compute_chances(dice_count, side_count):
    return compute_odds(parse_expression(f"{dice_count}d{side_count}")).totals.compute_chances()


def compute_icepool_chances(dice_count, side_count):
    return (dice_count @ icepool.Die(range(1, side_count + 1))).probabilities()


class Benchmarks:
    def __init__(self, directory):
        self.directory = directory
        self.floor = [*BASELINE_COMMAND, "floor"], "READY"
        self.posting = [PEERS / "posting/bin/posting", "--collection", directory], "Send"
        self.harlequin = [PEERS / "harlequin/bin/harlequin"], "Run Query"

    @cached_property
    def campaign_directories(self):
        return {
            "usual": generate_campaign(self.directory / "usual", 1, 10_000),
            "large": generate_campaign(self.directory / "large", 10, 100_000),
        }

    def get_console_program(self, directory):
        return [GMDESK, "open", directory], "Fleets"

    def measure_start(self):
        demo = create_from_tables(
            self.directory / "demo", build_initial_tables("Demo", get_default_games()), demo=True
        ).directory
        directories = {"demo": demo} | self.campaign_directories
        floor, posting, harlequin, *starts = measure_start_ms(
            self.floor, self.posting, self.harlequin, *map(self.get_console_program, directories.values())
        )
        for name, ms in zip(directories, starts, strict=True):
            print_comparison(f"Start, {name}", ms, "floor", floor, 2 if name == "demo" else None)
        print_row("Start, Posting", posting, f"{posting / floor:.1f}x the floor")
        print_row("Start, Harlequin", harlequin, f"{harlequin / floor:.1f}x the floor")

    def measure_keys(self):
        for size, directory in self.campaign_directories.items():
            for name, scenario in KEY_SCENARIOS.items():
                self._measure_key_scenario(f"{name}, {size}", directory, *scenario)
        world = create_world(build_initial_tables("Board", get_default_games(), seed="bench"))
        crowd_board(world)
        board = create_from_tables(
            self.directory / "board", apply_changes(world.tables, world.list_changes())
        ).directory
        for name, keys in BOARD_KEY_SCENARIOS.items():
            self._measure_key_scenario(f"{name}, 30 ships and 100 salvos", board, PANE_KEYS["battle"], keys, 4000)

    def _measure_key_scenario(self, name, directory, setup_keys, keys, max_byte_count):
        """Interleave the keys of the console and of the minimal app, so that machine load affects both equally."""
        with (
            TerminalProgram(*self.floor) as floor_program,
            TerminalProgram(*self.get_console_program(directory)) as console,
        ):
            floor_program.wait_until_quiet(0.2)
            console.wait_until_quiet(0.4)
            for key in setup_keys.split():
                console.press_key(key, 0.3)
            pairs = [(floor_program.press_key("down"), console.press_key(key)) for key in keys.split()]
            assert console.process.poll() is None
        floor, bursts = median(burst.latency_ms for burst, _ in pairs), [burst for _, burst in pairs if burst.data]
        times, byte_count = [burst.latency_ms for burst in bursts], median(len(burst.data) for burst in bursts)
        p95_ratio = quantiles(times, n=20, method="inclusive")[-1] / floor
        notes = f"floor {floor:.1f} ms; p95 {p95_ratio:.1f}x{format_miss(p95_ratio, 5)}; "
        notes += f"{byte_count:.0f} B{format_miss(byte_count, max_byte_count)}"
        print_row(f"Key, {name}", median(times), notes, median(times) / floor, 2)

    def measure_forecast(self):
        """Measure key latency during a forecast, and a paste of 100 kB."""
        [floor] = measure_start_ms(self.floor)
        with TerminalProgram(*self.get_console_program(self.campaign_directories["usual"])) as console:
            console.send_bytes(b"W")
            console.wait_for_screen_text("Forecast")
            console.wait_until_quiet(0.01)
            start_time = time.perf_counter()
            console.send_bytes(b"\r")  # a lone Escape byte would add the escape-sequence timeout
            console.wait_for_output("undo")
            print_row("Closing a running forecast, usual", (time.perf_counter() - start_time) * 1000)
            console.press_key(PANE_KEYS["forum"])
            console.send_bytes(b"/Tark\ro")
            console.wait_for_screen_text("Paste the")
            start_time = time.perf_counter()
            console.send_bytes(
                b"\x1b[200~" + (POST_SENTENCE * (100_000 // len(POST_SENTENCE))).encode() + b"\nwait 2 hours\x1b[201~"
            )
            console.wait_for_output("wait 2 hours")
            print_comparison(
                "Pasting a post of 100 kB", (time.perf_counter() - start_time) * 1000, "floor's start", floor, None
            )

    def measure_panes(self):
        digits, pane_keys = "2 3 4 5 6 7 8 1 " * 3, " ".join([*PANE_KEYS.values()] * 3)
        stock = measure_tab_switch_ms([*BASELINE_COMMAND, "tabs"], "READY", digits)
        for size, directory in self.campaign_directories.items():
            gmdesk_ms = measure_tab_switch_ms(*self.get_console_program(directory), pane_keys)
            print_comparison(f"Switching panes, {size}", gmdesk_ms, "stock tabs", stock, 0.25)

    def measure_rest(self):
        with (
            TerminalProgram(*self.posting) as posting,
            TerminalProgram(*self.get_console_program(self.campaign_directories["usual"])) as console,
        ):
            for key in PANE_KEYS.values():
                console.press_key(key)
            posting.wait_until_quiet(0.3)
            print_row(
                "Idle for 3 s",
                console.count_idle_bytes(3),
                f"Posting {posting.count_idle_bytes(3)} bytes",
                unit="bytes",
            )
            print_comparison(
                "Memory, usual", console.read_peak_megabytes(), "Posting", posting.read_peak_megabytes(), 1, "MB"
            )
            with TerminalProgram(*self.get_console_program(self.campaign_directories["large"])) as large:
                for key in PANE_KEYS.values():
                    large.press_key(key)
                print_comparison(
                    "Memory, large", large.read_peak_megabytes(), "usual", console.read_peak_megabytes(), 15, "MB"
                )

    def measure_dice(self):
        d20 = measure_process_ms(PEERS / "d20/bin/python", "-c", "import d20; print(d20.roll('3d6+2'))")
        print_comparison("`gmdesk roll`", measure_process_ms(GMDESK, "roll", "3d6+2"), "d20", d20, 0.5)
        for dice, sides in [(100, 6), (500, 3)]:
            gmdesk_ms = measure_median_ms(partial(compute_chances, dice, sides), 5)
            icepool_ms = measure_median_ms(partial(compute_icepool_chances, dice, sides), 3)
            print_comparison(f"Exact odds of {dice}d{sides}", gmdesk_ms, "icepool", icepool_ms, 0.1)

    def measure_saving(self):
        for size, directory in self.campaign_directories.items():
            campaign = open_campaign(directory)
            fleet = campaign.world.get_table("highfleet.fleets").ids[0]
            lines = iter([f"edit fleet @{fleet} morale={3 + n % 2}" for n in range(40)])
            gmdesk_ms = measure_median_ms(lambda: campaign.execute_command(next(lines)), 40)  # noqa: B023
            print_comparison(
                f"One saved action, {size}", gmdesk_ms, "copy and rewrite", self._measure_rewrite_ms(campaign), 0.25
            )
            campaign.flush_snapshots()

    def measure_history(self):
        short, long = (generate_campaign(self.directory / f"history-{n}", 1, n) for n in (1_000, 100_000))
        opening, undoing = ([], []), ([], [])
        for _ in range(25):
            for index, directory in enumerate((short, long)):
                opening[index].append(measure_median_ms(lambda: open_campaign(directory), 1))  # noqa: B023
        campaigns = open_campaign(short), open_campaign(long)
        for _ in range(50):
            for index, campaign in enumerate(campaigns):
                undoing[index].append(measure_median_ms(partial(campaign.execute_command, "undo"), 1))
        for label, (short_history_ms, long_history_ms) in {"Opening": opening, "Undo": undoing}.items():
            print_comparison(
                f"{label}, 100,000 entries", median(long_history_ms), "1,000 entries", median(short_history_ms), 1.2
            )

    def measure_commands(self):
        for size, directory in self.campaign_directories.items():
            side = open_campaign(directory).world.get_table("sides").ids[0]
            for command in (["do", "note x"], ["show"], ["log", "--last", "50"], ["report", "--to", f"@{side}"]):
                print_row(
                    f"`gmdesk {command[0]}`, {size}",
                    measure_process_ms(GMDESK, command[0], directory, *command[1:], repeat_count=3),
                )

    def measure_games(self):
        """Measure each game's slowest operations, and exporting every player's post with its maps."""
        [floor] = measure_start_ms(self.floor)
        for game in list_installed_games():
            measure_timings = getattr(import_module(f"tests.bench.{game}"), "measure_timings", lambda directory: ())
            (self.directory / game).mkdir()
            durations = dict(measure_timings(self.directory / game))
            for label, ms in durations.items():
                if label.endswith("large"):
                    print_comparison(label, ms, "usual", durations[label.replace("large", "usual")], 15)
                else:
                    print_comparison(label, ms, "floor's start", floor, 1)
        posts = measure_process_ms(
            GMDESK, "report", self.campaign_directories["usual"], "--all", "--save", repeat_count=5
        )
        print_comparison("All posts and maps, usual, whole process", posts, "floor's start", floor, 3)

    def measure_sweep(self):
        run_sweep(self.directory)

    def _measure_rewrite_ms(self, campaign):
        document = build_document(campaign.world.tables)

        def rewrite_state_file():
            with (self.directory / "rewritten.toml").open("wb") as file:
                tomli_w.dump(copy.deepcopy(document), file)
                file.flush()
                os.fsync(file.fileno())

        return measure_median_ms(rewrite_state_file, 5)


def run_sections(sections):
    enable_garbage_collection()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as directory:
        os.environ |= dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"), directory)
        bench = Benchmarks(Path(directory))
        print("| Work | gmdesk | Beside | Ratio |\n|---|---|---|---|" * (sections != ["sweep"]))
        for section in sections or SECTIONS:
            getattr(bench, f"measure_{section}")()


run_sections(sys.argv[1:])
