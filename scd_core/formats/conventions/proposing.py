"""Which conventions and divisions a file seems to follow. The editor has the last word."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scd_core.formats.conventions.brackets import USUAL, bracketed, pair_of
from scd_core.formats.conventions.dashes import GENERAL_NOTE, dashed
from scd_core.formats.conventions.marking import styled
from scd_core.formats.options import DASHES, Convention, Split
from scd_core.formats.splitting import sections
from scd_core.formats.transcript import Transcript
from scd_core.text.layers import Sign, SignKind
from scd_core.text.spans import Range, Voice

_NAMES_BASE = re.compile(r"(?i)base|lemma|m[uū]la|root|caps|மூலம்")
_NAMES_COMMENTARY = re.compile(r"(?i)comment|gloss|urai|உரை|inline")
_LAYOUT = re.compile(
    r"(?i)(?:text|body|group|front|back|div\d?|p|ab|l|lg|head|label|app|lem|s|w)(?:\[|$)|"
    r"\w+\[(?:xml:)?(?:lang|space)=|style:(?:heading|title|normal|text ?body|body ?text|standard)"
)
_CLOSED = re.compile(r".\s?;|[.?](?:\s*\n|\s*$)")
_STRETCHES = 20
_MANY_DIVISIONS = 50
_MOST_STYLES = 40


class Proposal(NamedTuple):
    convention: Convention
    places: int
    share: float
    """Of the text, in the marked voice."""
    strength: float
    """From 0 to 1. A convention runs all through a text and covers a good part of it."""

    @property
    def is_likely(self) -> bool:
        return self.strength >= 0.5


def conventions(transcript: Transcript, signs: Sequence[Sign]) -> list[Proposal]:
    """All that occur, the likeliest first."""
    if transcript.spans or not transcript.text:
        return []
    found = [*_in_text(transcript.text, signs), *_in_styles(transcript)]
    return sorted((p for p in found if p.places), key=lambda proposal: -proposal.strength)


def splits(transcript: Transcript, signs: Sequence[Sign]) -> dict[Split, int]:
    """How many documents each way of dividing gives, the likeliest first."""
    if transcript.sections:
        return {}
    ways = [Split.OUTER_DIVISION, Split.HEADING, Split.BLANK_LINE, Split.LINE]
    numbers = sum(sign.kind is SignKind.VERSE for sign in signs)
    headings = sum(sign.kind is SignKind.HEADING for sign in signs)
    # A few divisions are probably the parts of one short work; many are its verses.
    ways.insert(int(len(transcript.divisions) < _MANY_DIVISIONS), Split.DIVISION)
    if numbers:
        ways.insert(0 if numbers > max(headings, len(transcript.divisions)) else 3, Split.NUMBER)
    counts = {way: len(sections(transcript, signs, way)) for way in ways}
    return {way: count for way, count in counts.items() if count > 1}


def _in_text(text: str, signs: Sequence[Sign]) -> Iterator[Proposal]:
    spans = [span for span in dashed(text, signs).spans if span.voice]
    ranges = [span[:2] for span in spans if span.kind != GENERAL_NOTE]
    # Any prose has dashes. In the pattern, glosses are short and end in a semicolon or a stop.
    closed = sum(
        end - start < 400 and _CLOSED.match(text, end - 1) is not None for start, end in ranges
    )
    yield _weighed(
        Convention(DASHES), ranges, len(text), 1.0 if closed > 0.6 * len(ranges) else 0.3
    )
    for marking in USUAL:
        if (pair := pair_of(marking)) and pair[0] in text:
            ranges = bracketed(text, signs, pair).ranges
            yield _weighed(Convention(marking), ranges, len(text), 0.8 + 0.02 * len(marking))


def _in_styles(transcript: Transcript) -> Iterator[Proposal]:
    names = sorted(transcript.styles, key=lambda name: -len(transcript.styles[name]))
    for name in names[:_MOST_STYLES]:
        ranges, value = styled(transcript, name), name.rpartition("[")[2]
        is_base, is_gloss = _NAMES_BASE.search(value), _NAMES_COMMENTARY.search(value)
        is_minor = 2 * sum(end - start for start, end in ranges) < len(transcript.text)
        marks_base = is_base or (not is_gloss and is_minor and "italic" not in name)
        convention = Convention(name, Voice.BASE if marks_base else Voice.COMMENTARY)
        trust = 0.1 if _LAYOUT.match(name) else 3.0 if is_base or is_gloss else 0.8
        proposal = _weighed(convention, ranges, len(transcript.text), trust)
        if proposal.share < 0.97:
            yield proposal


def _weighed(convention: Convention, ranges: list[Range], length: int, trust: float) -> Proposal:
    share = sum(end - start for start, end in ranges) / length
    stretches = min(_STRETCHES, 1 + length // 200)
    spread = len({start * stretches // length for start, _ in ranges}) / stretches
    weight = min(min(share, 1 - share) / 0.2 * max(trust, 1), 1)
    return Proposal(convention, len(ranges), share, spread * weight * min(trust, 1))
