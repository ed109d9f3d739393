"""A paradigm as rows that people can read."""

from collections import defaultdict

from scd_core.morphology.features import Features, describe, reading_order
from scd_core.morphology.lexemes import Lexeme
from scd_core.morphology.paradigms import derive, inflect
from scd_core.morphology.sounds import written

# Rarer forms than this are analysed and generated, but would drown the table.
_USUAL = 7.5


def paradigm_table(lexeme: Lexeme, tamil_script: bool, whole: bool = False) -> list[dict[str, str]]:
    """A row for each set of features. Unless `whole`, without rare forms and nouns made of it."""
    cells: dict[Features, dict[bool, list[str]]] = defaultdict(lambda: {False: [], True: []})
    for form, features, cost in inflect(lexeme):
        values = dict(features)
        is_declined = "form" in values and values.get("case", "nominative") != "nominative"
        if whole or (cost <= _USUAL and not is_declined):
            shown = tuple(pair for pair in features if pair[0] not in ("style", "class"))
            cell = cells[shown][values.get("style") == "classical"]
            cell.append(written(form, tamil_script))
    return [
        {
            "Features": describe(features) or "does not inflect",
            "Forms": ", ".join(dict.fromkeys(cells[features][False])),
            "Classical": ", ".join(dict.fromkeys(cells[features][True])),
        }
        for features in sorted(cells, key=reading_order)
    ]


def derivations(lexeme: Lexeme, tamil_script: bool) -> dict[str, str]:
    return {kind: written(made.lemma, tamil_script) for kind, made in derive(lexeme).items()}
