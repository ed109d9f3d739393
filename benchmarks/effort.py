"""Replays an editor from gold labels, from an empty project, and counts the corrections.

One correction is one selection given a voice. It runs from the first wrong word to the last wrong
word of the same true span, so that on an unmarked text each gloss takes exactly one.
"""

import io
import json
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import replace
from itertools import pairwise

import numpy as np

from benchmarks.harness import parser, print_header, print_row, reference_module
from benchmarks.paper import corpus
from scd_core.detectors.decoding import decode
from scd_core.detectors.methods import train, weigh
from scd_core.errors import UraiError
from scd_core.project.queue import by_need, doubt
from scd_core.text.spans import Span, Voice
from scd_core.text.tokens import words


class Editor:
    """Knows the true voices of one document."""

    def __init__(self, gold):
        self.gold, self.tokens = gold, words(gold.text)
        self.truth = self.tokens.voices(gold.decisions)
        self.spans = np.cumsum(np.diff(self.truth, prepend=self.truth[:1]) != 0)

    def wrong(self, shown):
        return np.flatnonzero(self.tokens.voices(shown.voices()) != self.truth)

    def corrections(self, shown):
        return len(np.unique(self.spans[self.wrong(shown)]))

    def corrections_with_decoding(self, shown, lattice):
        """Only what was corrected is held. A word that decoding spoils is corrected in its turn."""
        count = 0
        while len(wrong := self.wrong(shown)):
            first, last = wrong[0], wrong[self.spans[wrong] == self.spans[wrong[0]]][-1]
            start, end = int(self.tokens.starts[first]), int(self.tokens.ends[last])
            corrected = shown.decide([Span(start, end, Voice(self.truth[first]))])
            shown, count = decode(corrected, lattice).document, count + 1
        return count


def rounds(total):
    """Retraining follows 0, 1, 2, 4, 8… reviewed documents."""
    return pairwise([0, *(2**power for power in range((total - 1).bit_length())), total])


def replay_urai(golds, queued):
    editors, project = list(map(Editor, golds)), [gold.unlabelled() for gold in golds]
    waiting, counts = list(range(len(golds))), Counter()
    for done, until in rounds(len(golds)):
        lattices = [None] * len(waiting)
        with suppress(UraiError):
            lattices = weigh([project[at] for at in waiting], train(project))
        lattice_of = dict(zip(waiting, lattices, strict=True))
        found = {at: decode(project[at], own) for at, own in lattice_of.items() if own}
        if queued:
            doubts = [doubt(found[at]) if found else None for at in waiting]
            waiting = [waiting[place] for place in by_need(doubts)]
        if done <= len(golds) / 4 < until:
            counts["reviewed"] = done
            counts["left"] = sum(len(editors[at].wrong(found[at].document)) for at in waiting)
        for at in waiting[: until - done]:
            shown = found[at].document if found else project[at]
            plain = editors[at].corrections(shown)
            counts["plain"] += plain
            counts["decoding"] += (
                editors[at].corrections_with_decoding(shown, lattice_of[at]) if found else plain
            )
            project[at] = golds[at]
        waiting = waiting[until - done :]
    return counts


def replay_peer(golds, peer):
    records = [
        {"id": gold.id, "text": gold.text, "spans": [span[:2] for span in gold.commentary()]}
        for gold in golds
    ]
    count = Editor(golds[0]).corrections(golds[0].unlabelled())
    for done, until in list(rounds(len(golds)))[1:]:
        with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
            peer.main(records[:done], records[done:until])
        for gold, line in zip(golds[done:until], output.getvalue().splitlines(), strict=True):
            count += Editor(gold).corrections(gold.labelled(json.loads(line)["spans"]))
    return count


def main(reference, names):
    peer = reference_module(reference, "baseline_crf")
    print_header(
        *("Corpus", "Poem", "By hand", "CRF peer", "Urai", "Fewer than by hand", "Fewer than peer"),
        *("No re-decoding", "No queue", "Wrong words left early: queue / no queue"),
    )
    for name in names:
        golds = corpus(reference, name)
        by_hand = sum(Editor(gold).corrections(gold.unlabelled()) for gold in golds)
        by_peer = replay_peer(golds, peer)
        for poem, documents in (("known", golds), ("not", [replace(g, base=None) for g in golds])):
            queue, in_order = replay_urai(documents, True), replay_urai(documents, False)
            ours = queue["decoding"]
            print_row(
                *(f"`{name}`", poem, by_hand, by_peer, ours),
                *(f"{by_hand / ours:.1f}×", f"{by_peer / ours:.1f}×"),
                *(queue["plain"], in_order["decoding"]),
                f"{queue['left']} / {in_order['left']} after {queue['reviewed']}",
            )


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--corpus", action="append", help="default: kural and tiruvaymoli")
    given = arguments.parse_args()
    main(given.reference, given.corpus or ["kural", "tiruvaymoli"])
