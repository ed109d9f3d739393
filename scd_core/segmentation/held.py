"""What a person has decided at each place where a cut could go."""

from collections.abc import Sequence

import numpy as np

from scd_core.arrays import Bools, Ints
from scd_core.text.cuts import Cuts
from scd_core.text.tokens import UNDECIDED


def among(offsets: Ints, cuts: Sequence[int]) -> Bools:
    """Which of the sorted offsets are cuts. Unlike `np.isin`, quick on a short document."""
    ordered = np.array([*sorted(cuts), -1])
    found: Bools = ordered[ordered[:-1].searchsorted(offsets)] == offsets
    return found


def held_cuts(cuts: Cuts, offsets: Ints) -> Ints:
    """1 where a cut was made, 0 where it is settled that there is none, and else `UNDECIDED`."""
    if not (cuts.made or cuts.settled):
        return np.full(len(offsets), UNDECIDED)
    settled = np.searchsorted(np.ravel(cuts.settled), offsets, side="right") % 2 == 1
    return np.where(among(offsets, cuts.made), 1, np.where(settled, 0, UNDECIDED))
