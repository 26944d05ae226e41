"""The allocation of one production line (OV-24) or one laboratory (OV-28) among projects."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction


def allocate_line_size(size: Fraction, requested_sizes: Sequence[Fraction]) -> list[Fraction]:
    """Split `size` equally among the projects. The part that exceeds a project's request goes to the others."""
    shares = [Fraction(0)] * len(requested_sizes)
    for rank, index in enumerate(sorted(range(len(requested_sizes)), key=requested_sizes.__getitem__)):
        shares[index] = min(requested_sizes[index], size / (len(requested_sizes) - rank))
        size -= shares[index]
    return shares


def allocate_seats(seat_count: int, team_sizes: Sequence[int]) -> list[int]:
    """Return the seats of each team. They are assigned round-robin, so every lead is seated before any assistant."""
    queue = [team for rank in range(max(team_sizes)) for team, team_size in enumerate(team_sizes) if rank < team_size]
    seated = Counter(queue[:seat_count])
    return [seated[team] for team in range(len(team_sizes))]
