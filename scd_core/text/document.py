"""A text exactly as the editor gave it, with layers of ranges over it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from scd_core.text.cuts import Cuts
from scd_core.text.layers import Note, Sign, Source, WordSplit
from scd_core.text.letters import snap_to_letters
from scd_core.text.spans import By, Range, Span, Voice, lay_over


@dataclass(frozen=True, slots=True)
class Document:
    """Every layer is sorted, and but for notes no two ranges of a layer overlap."""

    id: str
    text: str
    title: str = ""
    base: str | None = None
    """The poem as another edition has it: evidence, never a replacement for a reading."""
    decisions: tuple[Span, ...] = ()
    suggestions: tuple[Span, ...] = ()
    signs: tuple[Sign, ...] = ()
    notes: tuple[Note, ...] = ()
    sentences: Cuts = field(default_factory=Cuts)
    topics: Cuts = field(default_factory=Cuts)
    word_splits: tuple[WordSplit, ...] = ()
    source: Source | None = None
    metadata: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The editor's own keys or columns, as JSON values. Urai only carries them."""

    def voices(self) -> tuple[Span, ...]:
        """Decisions laid over suggestions. They rejoin to the text; the unjudged is base text."""
        unjudged = [Span(0, len(self.text), Voice.BASE, By.MODEL)] if self.text else []
        return lay_over(lay_over(unjudged, self.suggestions), self.decisions)

    def commentary(self) -> list[Span]:
        return [span for span in self.voices() if span.voice is Voice.COMMENTARY]

    def decide(self, spans: Iterable[Span]) -> "Document":
        """With these decisions, each widened to whole letters, laid over the earlier ones."""
        layer: list[Span] = []
        for span in sorted(spans, key=lambda span: span.start):
            start, end = snap_to_letters(self.text, span.start, span.end)
            start = max(start, layer[-1].end) if layer else start
            if start < end:
                layer.append(span._replace(start=start, end=end))
        return replace(self, decisions=lay_over(self.decisions, layer))

    def labelled(self, commentary: Iterable[Range], by: By = By.MARKUP) -> "Document":
        """Wholly decided: these ranges are commentary and all the rest is base text."""
        all_base = self.decide([Span(0, len(self.text), Voice.BASE, by)])
        return all_base.decide(Span(start, end, Voice.COMMENTARY, by) for start, end in commentary)

    def unlabelled(self) -> "Document":
        return replace(self, decisions=(), suggestions=())

    @property
    def has_suggestions(self) -> bool:
        """Some of what is shown comes from a model, and no person has read it."""
        judged = lay_over(self.suggestions, self.decisions)
        return any(not span.by.has_read_it for span in judged)

    @property
    def is_reviewed(self) -> bool:
        """A person has decided the whole text."""
        read = sum(span.end - span.start for span in self.decisions if span.by.has_read_it)
        return read == len(self.text) > 0
