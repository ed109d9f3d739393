"""The glossary as a Word file, as TEI and as spreadsheets."""

from collections.abc import Iterator, Sequence

from scd_core.formats.markup import element, escaped
from scd_core.formats.spreadsheets import Cells, to_csv, to_xlsx
from scd_core.formats.tei.writer import tei_file
from scd_core.formats.word import vocabulary as styles
from scd_core.formats.word.parts import HEADING, paragraph, run, word_file
from scd_core.glossary.entries import Entry, Explanation, Occurrence, references
from scd_core.glossary.variants import Variant
from scd_core.morphology.sounds import first_letter

_NOTICE = (
    "A lemma marked ? is a guess, and a gloss marked ? was found by a model and is unreviewed."
)
_ITALIC = "<w:i/><w:iCs/>"
_COLUMNS = (
    "lemma class basis form analysis reference start end before after phrase gloss reviewed".split()
)
_WIDTHS = (18, 12, 10, 20, 40, 16, 7, 7, 40, 40, 40, 60, 9)


def export_glossary(entries: Sequence[Entry], to: str, title: str = "Glossary") -> bytes:
    """`to` is docx, tei, xlsx or csv. A spreadsheet is the concordance too: a row a place."""
    if to == "docx":
        return word_file(
            [
                paragraph([run(title)], styles.TITLE),
                paragraph([run(_NOTICE)], styles.NOTICE),
                *_paragraphs(entries),
            ]
        )
    if to == "tei":
        body = "\n".join(map(_tei_entry, entries)) or "<p/>"
        return tei_file(title, element("div", f"\n{body}\n", type="glossary"))
    rows = [
        _COLUMNS,
        *(row for entry in entries for each in entry.occurrences for row in _rows(entry, each)),
    ]
    return to_xlsx(rows, "Glossary", _WIDTHS) if to == "xlsx" else to_csv(rows)


def export_variants(variants: Sequence[Variant], to: str) -> bytes:
    """As `csv` or `xlsx`."""
    rows: Cells = [
        ("id", "title", "kind", "text", "poem", "start", "end"),
        *((each.document.id, each.document.title, each.kind.value, *each[2:]) for each in variants),
    ]
    return to_xlsx(rows, "Variants", (16, 16, 16, 30, 30)) if to == "xlsx" else to_csv(rows)


def _rows(entry: Entry, each: Occurrence) -> Iterator[Sequence[str | float | None]]:
    word, analysis = each.word, each.analysis
    said = [(phrase, gloss, "yes" if read else "no") for phrase, gloss, read in each.explanations]
    for explanation in said or [("", "", "")]:
        yield (
            *(entry.lemma, entry.word_class, analysis.basis.value, word.form, analysis.description),
            *(each.reference, word.start, word.end, *each.context(), *explanation),
        )


def _paragraphs(entries: Sequence[Entry]) -> Iterator[str]:
    letter = ""
    for entry in entries:
        if first_letter(entry.lemma) != letter:
            letter = first_letter(entry.lemma)
            yield paragraph([run(letter)], HEADING)
        head = run(entry.lemma + "?" * entry.is_guess, styles.LEMMA) + run(
            f" {entry.word_class}. ", "", _ITALIC
        )
        forms = ". ".join(f"{form} {references(places)}" for form, places in entry.forms.items())
        yield paragraph([head, run(forms)])
        for (phrase, gloss, is_reviewed), places in entry.glosses.items():
            style = styles.COMMENTARY if is_reviewed else styles.SUGGESTION
            cited = run(f"{'' if is_reviewed else '?'} ({references(places)})", styles.ID)
            yield paragraph([run(f"\t{phrase}] "), run(gloss, style), cited])


def _tei_entry(entry: Entry) -> str:
    lemma = element(
        "form", element("orth", escaped(entry.lemma)), type="lemma", cert="low" * entry.is_guess
    )
    grammar = element("gramGrp", element("pos", entry.word_class))
    forms = (
        element("form", element("orth", escaped(form)) + _tei_references(places), type="inflected")
        for form, places in entry.forms.items()
    )
    senses = (_tei_sense(*gloss) for gloss in entry.glosses.items())
    return element("entry", "".join([lemma, grammar, *forms, *senses]))


def _tei_sense(explanation: Explanation, places: Sequence[Occurrence]) -> str:
    quoted = element("cit", element("quote", escaped(explanation.phrase)) + _tei_references(places))
    responsible = "" if explanation.is_reviewed else "#model"
    return element("sense", element("def", escaped(explanation.gloss)) + quoted, resp=responsible)


def _tei_references(places: Sequence[Occurrence]) -> str:
    return "".join(
        element("bibl", escaped(name)) for name in dict.fromkeys(each.reference for each in places)
    )
