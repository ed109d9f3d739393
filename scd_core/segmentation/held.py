"""What a person has decided at each place where a cut could go."""

import numpy as np

from scd_core.arrays import Ints
from scd_core.text.cuts import Cuts
from scd_core.text.tokens import UNDECIDED


def held_cuts(cuts: Cuts, offsets: Ints) -> Ints:
    """1 where a cut was made, 0 where it is settled that there is none, and else `UNDECIDED`."""
    if not (cuts.made or cuts.settled):
        return np.full(len(offsets), UNDECIDED)
    settled = np.searchsorted(np.ravel(cuts.settled), offsets, side="right") % 2 == 1
    return np.where(np.isin(offsets, cuts.made), 1, np.where(settled, 0, UNDECIDED))
