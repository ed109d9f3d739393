"""The hybrid's features, in named groups so that each group's worth can be measured."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from scd_core.arrays import Floats, Ints
from scd_core.compiled import compiled
from scd_core.detectors.hybrid.echoes import (
    echoes_around,
    edge_echoes,
    inner_echoes,
    opening_strengths,
)
from scd_core.detectors.hybrid.passage import folds_of, poem_values, voices_of
from scd_core.detectors.hybrid.spelling import Spelling
from scd_core.sequence.features import Features, combined, shifted
from scd_core.sequence.tallies import Tally

FOLDS = 10
GROUPS = ("spelling", "word counts", "letter counts", "echoes", "poem")

_GRAM_SIZES = (2, 3, 4, 5, 7)
_NEAR_WORDS, _NEAR_LETTERS, _FAR = 15, 60, 200


@dataclass(frozen=True)
class Evidence:
    tallies: dict[str, Tally]
    groups: Collection[str] = GROUPS

    @classmethod
    def count(cls, spelling: Spelling, groups: Collection[str] = GROUPS) -> "Evidence":
        voices, folds = voices_of(spelling.passages), folds_of(spelling.passages)
        tallies = {
            name: Tally.count(codes, voices, folds, FOLDS)
            for name, codes in _counted(spelling).items()
        }
        voices, folds = spelling.by_sound(voices), spelling.by_sound(folds)
        for size in _GRAM_SIZES:
            tallies[f"{size}-gram"] = Tally.count(spelling.grams(size), voices, folds, FOLDS)
        return cls(tallies, groups)

    def features(self, spelling: Spelling, training: bool = False) -> Features:
        """The poem's values come last. In training, no token sees its own fold's counts."""
        folds = folds_of(spelling.passages) if training else None
        lengths = spelling.sizes[:, None]
        codes, values, links = (
            [spelling.gaps, *spelling.nearest_marks()],
            [np.log(lengths), lengths.clip(0, 20) / 10],
            [],
        )
        if "spelling" in self.groups:
            join = combined(spelling.suffixes[1], shifted(spelling.prefixes[0], 1, spelling.bounds))
            codes += [spelling.words, *spelling.prefixes[:5], *spelling.suffixes[:5], join]
        if "word counts" in self.groups:
            for name, counted in _counted(spelling).items():
                values.append(self.tallies[name].look_up(counted, folds))
        if "letter counts" in self.groups:
            by_sound = None if folds is None else spelling.by_sound(folds)
            for size in _GRAM_SIZES:
                found = self.tallies[f"{size}-gram"].look_up(spelling.grams(size), by_sound)
                values.append(_by_token(found, spelling.sounds.starts))
        if "echoes" in self.groups:
            sounds, bounds = spelling.sounds, spelling.bounds
            near = _NEAR_LETTERS if spelling.manner.by_letter else _NEAR_WORDS
            edge, edge_links = edge_echoes(sounds, bounds, near)
            inner, inner_links = inner_echoes(sounds, spelling.grams(4), bounds, near)
            values += [edge, inner, inner_echoes(sounds, spelling.grams(6), bounds, _FAR)[0]]
            links += [edge_links, inner_links]
            values.append(echoes_around(opening_strengths(edge), edge_links, bounds))
            values.append(echoes_around(inner, inner_links, bounds))
        values.append(poem_values(spelling.passages) * ("poem" in self.groups))
        return Features(
            np.column_stack(codes),
            np.concatenate(values, axis=1, dtype=np.float32),
            spelling.bounds,
            np.concatenate(links, axis=1) if links else None,
        )

    def familiarity(self, spelling: Spelling, training: bool = False) -> Floats:
        """For each passage, the share of its longest letter groups that the lessons hold."""
        size = _GRAM_SIZES[-1]
        folds = spelling.by_sound(folds_of(spelling.passages)) if training else None
        found = self.tallies[f"{size}-gram"].look_up(spelling.grams(size), folds)
        unseen = _by_token(found, spelling.sounds.starts)[:, 1]
        shares: Floats = np.add.reduceat(1 - unseen, spelling.bounds[:-1]) / np.diff(
            spelling.bounds
        )
        return shares


def _counted(spelling: Spelling) -> dict[str, Ints]:
    """The codes whose counts in each voice are evidence."""
    word, bounds = spelling.words, spelling.bounds
    before, after = shifted(word, -1, bounds), shifted(word, 1, bounds)
    return {
        "word": word,
        "pair before": combined(before, word),
        "pair after": combined(word, after),
        "triple": combined(before, word, after),
        "marks": combined(*spelling.nearest_marks()),
        **{f"prefix {row}": spelling.prefixes[row] for row in range(2, 6)},
        **{f"suffix {row}": spelling.suffixes[row] for row in range(2, 6)},
    }


@compiled
def _by_token(found: Floats, starts: Ints) -> Floats:
    """The mean odds of each token's letter groups, and the share of them never seen."""
    means = np.zeros((len(starts), 2), np.float32)
    for token, start in enumerate(starts):
        stop = starts[token + 1] if token + 1 < len(starts) else len(found)
        odds = unseen = 0.0
        for at in range(start, stop):
            odds += found[at, 0]
            unseen += found[at, 1] == 0
        means[token, 0], means[token, 1] = odds / (stop - start), unseen / (stop - start)
    return means
