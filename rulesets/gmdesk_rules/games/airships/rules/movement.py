"""The cost and the track of a path, and the automatic movement of a damaged ship."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from gmdesk_rules.games.airships.rules.geometry import translate_along_course
from gmdesk_rules.games.airships.rules.paths import PathStep, Rotation, StraightRun
from gmdesk_rules.games.airships.state.designs import MAX_ALTITUDE, AirshipDesign, DriveType

TURN_COST = 2
MIN_RUN_BEFORE_TURN = 1
DRIFT = StraightRun(Fraction(1))
FALL_LEVELS_PER_TURN = 2


class Pose(NamedTuple):
    x: Fraction
    y: Fraction
    course: int


class PathCost(NamedTuple):
    """The units of speed that a path uses, by type of movement."""

    ahead: Fraction
    astern: Fraction
    turning: int

    @property
    def total(self) -> Fraction:
        return self.ahead + self.astern + self.turning


def compute_astern_ratio(design: AirshipDesign) -> Fraction:
    """Return the speed astern of `design` as a fraction of its speed ahead (AS-02)."""
    return Fraction(0 if design.drive is DriveType.SAIL else design.astern, 100)


def has_astern_run(path: Sequence[PathStep]) -> bool:
    return any(isinstance(step, StraightRun) and step.units < 0 for step in path)


def compute_path_cost(path: Sequence[PathStep], astern_ratio: Fraction) -> PathCost:
    """Return the cost of `path`. A unit astern costs 1 / `astern_ratio` (AS-02), and a rotation costs 2 (AS-03)."""
    runs = [step.units for step in path if isinstance(step, StraightRun)]
    forward = sum((units for units in runs if units > 0), Fraction(0))
    backward = forward - sum(runs)
    # An `astern_ratio` of 0 occurs in a forced move, where each unit astern costs 1.
    return PathCost(forward, backward / (astern_ratio or 1), TURN_COST * (len(path) - len(runs)))


def iterate_turns(path: Sequence[PathStep]) -> Iterator[tuple[Rotation, Fraction]]:
    """Yield each rotation of `path`, with the units run straight since the previous one (AS-03)."""
    straight = Fraction(0)
    for step in path:
        if isinstance(step, StraightRun):
            straight += abs(step.units)
        else:
            yield step, straight
            straight = Fraction(0)


def compute_track(start: Pose, path: Sequence[PathStep]) -> list[Pose]:
    """Return `start` and the pose after each step of `path`."""
    poses = [start]
    for step in path:
        x, y, course = poses[-1]
        if isinstance(step, StraightRun):
            poses.append(Pose(*translate_along_course(x, y, course, step.units), course))
        else:
            poses.append(Pose(x, y, (course + step.degrees) % 360))
    return poses


def compute_altitude_after_fall(altitude: int) -> int:
    """Return the altitude of a ship without a levitator after one turn (AS-13)."""
    return max(0, altitude - FALL_LEVELS_PER_TURN)


def would_exceed_ceiling(altitude: int, lift: int) -> bool:
    """Return whether a runaway's next climb of `lift` takes it above `MAX_ALTITUDE` (AS-12)."""
    return altitude + lift > MAX_ALTITUDE
