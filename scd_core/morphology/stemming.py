"""Lemmas and morphs as keys, for models that count words."""

from collections.abc import Sequence

from scd_core.morphology.analyser import grammar
from scd_core.morphology.features import notation
from scd_core.morphology.sounds import has_tamil_letters, is_tamil
from scd_core.text.keys import sound_keys


def lemmas_and_tags(forms: Sequence[str]) -> list[tuple[str, str]]:
    """The likeliest lemma of each word, and its class, features and clitics.

    A word that the grammar cannot read is its own lemma and has no tag.
    """
    keys = sound_keys(forms)
    if not is_tamil(" ".join(forms[:300])):
        return [(key, "") for key in keys]
    _, parser = grammar(frozenset(), True)
    found = (parser.parse(key)[:1] if has_tamil_letters(key) else [] for key in keys)
    return [
        (
            best[0].lexeme.lemma,
            " ".join([best[0].word_class, notation(best[0].features), *best[0].attached]),
        )
        if best
        else (key, "")
        for key, best in zip(keys, found, strict=True)
    ]


def lemma_keys(forms: Sequence[str]) -> list[str]:
    return [lemma for lemma, _ in lemmas_and_tags(forms)]
