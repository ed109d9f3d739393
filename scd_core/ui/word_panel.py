"""A word's split, its ranked analyses to choose from, and its paradigm."""

from collections.abc import Sequence

import streamlit as st

from scd_core.errors import UraiError
from scd_core.morphology import Analyser, Analysis, Basis, Word
from scd_core.morphology.lexemes import LISTED_PATTERNS, Pattern
from scd_core.morphology.paradigm_table import derivations, paradigm_table
from scd_core.morphology.words import stretch_of, with_choice
from scd_core.project import Project, vocabulary
from scd_core.text.document import Document
from scd_core.text.layers import WordSplit
from scd_core.ui.widgets import literal, show_error

# In characters: the context that is split with a selection, and the most of it that is shown.
_CONTEXT, _LONGEST = 400, 200
_FAULT = "word panel fault"
_BADGES = {
    Basis.CONFIRMED: ":green-badge[confirmed]",
    Basis.WORD_LIST: ":green-badge[your lemma]",
    Basis.LEXICON: "",
    Basis.GUESS: ":orange-badge[guess]",
    Basis.INDUCED: ":orange-badge[guess from the corpus]",
}


def word_panel(project: Project, document: Document, start: int, end: int) -> None:
    """For the words between `start` and `end`. A correction is stored at once."""
    end = min(max(end, start + 1), start + _LONGEST)
    with st.spinner("Reading the words"):
        analyser = vocabulary.analyser(project)
        around = analyser.words(document, (max(start - _CONTEXT, 0), end + _CONTEXT))
    split, words = stretch_of(document, around, start, end)
    if not words:
        st.info("There is no word here.")
        return
    if fault := st.session_state.pop(_FAULT, None):
        show_error(fault)
    key = f"{document.id}:{split[:3]}"
    _show_split(project, document, split, words[0].is_decided, key)
    number = _pick(words, start, key)
    left, right = st.columns([2, 3], gap="medium")
    with left:
        analysis = _show_analyses(
            project, document, split, number, analyser.analyses(words[number]), key
        )
    with right:
        show_paradigm(analysis)
        _offer_induction(analyser, words[number], analysis)


def show_paradigm(analysis: Analysis) -> None:
    rows = paradigm_table(analysis.lexeme, analysis.tamil_script)
    if len(rows) < 2:
        st.caption(
            "No paradigm is known for this word."
            if analysis.lexeme.pattern is Pattern.UNKNOWN
            else "This word does not inflect."
        )
        return
    guessed = ", if the guess is right" * analysis.basis.is_guess
    st.caption(f"Paradigm of {literal(analysis.lemma)}{guessed}")
    st.dataframe(rows, hide_index=True, height=min(38 + 35 * len(rows), 388))
    if derived := derivations(analysis.lexeme, analysis.tamil_script):
        listed = ", ".join(f"{word} ({kind})" for kind, word in derived.items())
        st.caption(f"By rule it gives: {literal(listed)}")


def _show_split(
    project: Project, document: Document, split: WordSplit, decided: bool, key: str
) -> None:
    def save() -> None:
        words = tuple(st.session_state[f"split:{key}"].split())
        kept = split if words == split.words else WordSplit(split.start, split.end, words)
        _store(project, document, kept, "Correct a word split")

    st.code(document.text[split.start : split.end], language=None, wrap_lines=True)
    with (
        st.form(f"form:{key}", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        label = "Your split" if decided else "Suggested split, with a space between words"
        st.text_input(label, " ".join(split.words), key=f"split:{key}")
        st.form_submit_button("Save split", on_click=save)
        if decided:
            forget = project, document, WordSplit(split.start, split.end, ()), "Forget a word split"
            st.form_submit_button("Forget it", on_click=_store, args=forget)


def _pick(words: Sequence[Word], at: int, key: str) -> int:
    if len(words) == 1:
        return 0
    nearest = next((number for number, word in enumerate(words) if word.end > at), 0)
    number = st.pills(
        "Word",
        range(len(words)),
        default=nearest,
        required=True,
        key=f"word:{key}",
        format_func=lambda number: literal(words[number].form),
        label_visibility="collapsed",
    )
    return number or 0


def _show_analyses(
    project: Project,
    document: Document,
    split: WordSplit,
    number: int,
    analyses: list[Analysis],
    key: str,
) -> Analysis:
    labels = [analysis.label for analysis in analyses]
    key = f"{key}:{number}:{labels}"
    place = st.radio(
        "Analyses, the likeliest first",
        range(len(analyses)),
        format_func=lambda at: f"**{literal(analyses[at].lemma)}** {_BADGES[analyses[at].basis]}",
        captions=[
            literal(f"{' + '.join(each.morphs)} · {each.description}".strip(" ·"))
            for each in analyses
        ],
        key=f"analysis:{key}",
    )
    chosen = with_choice(split, number, labels[place])
    with st.container(horizontal=True):
        st.button(
            "Confirmed here" if chosen == split else "Confirm this analysis",
            type="primary",
            disabled=chosen == split,
            on_click=_store,
            args=(project, document, chosen, "Confirm an analysis"),
            help="It holds here, and comes first wherever else the word occurs.",
        )
        with st.popover("Another lemma"):
            _ask_for_a_lemma(project, document, split, number, key)
    return analyses[place]


def _ask_for_a_lemma(
    project: Project, document: Document, split: WordSplit, number: int, key: str
) -> None:
    def save() -> None:
        lemma, pattern = (st.session_state[f"{name}:{key}"] for name in ("lemma", "pattern"))
        try:
            label = vocabulary.label_for(split.words[number], lemma, pattern)
        except UraiError as error:
            st.session_state[_FAULT] = error
        else:
            _store(project, document, with_choice(split, number, label), "Give a lemma")

    with st.form(f"own:{key}", border=False):
        st.text_input("Lemma", key=f"lemma:{key}")
        st.selectbox(
            "Pattern",
            LISTED_PATTERNS,
            format_func=lambda each: f"{each} ({LISTED_PATTERNS[each]})",
            key=f"pattern:{key}",
        )
        st.form_submit_button("Confirm this lemma", on_click=save)


def _offer_induction(analyser: Analyser, word: Word, analysis: Analysis) -> None:
    if analysis.basis is Basis.GUESS and st.toggle("Guess its morphs from the corpus too"):
        with st.spinner("Inducing morphs from the corpus"):
            st.text(" + ".join(analyser.induced(word).morphs))


def _store(project: Project, document: Document, split: WordSplit, label: str) -> None:
    try:
        vocabulary.decide(project, document, split, label)
    except UraiError as error:
        st.session_state[_FAULT] = error
