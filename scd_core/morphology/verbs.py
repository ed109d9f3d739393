"""The principal parts of verbs, and the stems that follow from them."""

from collections.abc import Iterator
from typing import NamedTuple

from scd_core.morphology.features import features
from scd_core.morphology.lexemes import Lexeme, Pattern, Slot, Stem
from scd_core.morphology.sandhi import before_vowel, hardened
from scd_core.morphology.sounds import is_light

_NASAL_PAST = {"l": "ṉṟ", "ṉ": "ṉṟ", "ḷ": "ṇṭ", "ṇ": "ṇṭ"}
_NEUTER_PAST = "form=finite tense=past person=3 gender=neuter number=singular"
_PAST, _PRESENT, _FUTURE = (features(f"tense={tense}") for tense in ("past", "present", "future"))


class PrincipalParts(NamedTuple):
    """Each is one stem, or several with spaces between. The examples are of cey and paṭi."""

    past: str
    """ceyt, paṭitt"""
    future: str
    """ceyv, paṭipp"""
    velar: str
    """ceyk, paṭikk: before the present tense and the optative."""
    infinitive: str
    """ceyy, paṭikk"""
    negative: str
    """ceyy, paṭikk and classical paṭiy"""
    noun: str
    """ceyt, paṭitt: before -al."""
    root: str
    """cey, paṭi: before a consonant."""
    absolutive: str = ""
    """Where it is not the past stem and -u."""
    imperative: str = ""
    """Before -uṅkaḷ, where it is not the root."""


def principal_parts(lexeme: Lexeme) -> PrincipalParts:
    irregular = dict(lexeme.irregular)
    root = irregular.get("root", lexeme.lemma)
    if lexeme.pattern in (Pattern.VERB_TT, Pattern.VERB_STRONG_NT):
        regular = _strong(root, "tt" if lexeme.pattern is Pattern.VERB_TT else "nt")
    elif lexeme.pattern is Pattern.VERB_MIDDLE:
        regular = _middle(root)
    else:
        regular = _weak(root, _weak_past(root, lexeme.pattern))
    return regular._replace(**irregular)


def _open(root: str) -> str:
    """Before a vowel. Unlike a noun, a verb such as paṭu loses its u."""
    return root[:-1] if root.endswith("u") else before_vowel(root)


def _weak_past(root: str, pattern: Pattern) -> str:
    if pattern is Pattern.VERB_IN:
        return _open(root) + "iṉ"
    if pattern is Pattern.VERB_DOUBLING:
        return root[:-1] + root[-2:-1]
    if root[-1] in _NASAL_PAST:
        return root[:-1] + _NASAL_PAST[root[-1]]
    return root + ("t" if pattern is Pattern.VERB_T else "nt")


def _weak(root: str, past: str) -> PrincipalParts:
    stem = _open(root)
    if root[-1] not in "lḷ":
        return PrincipalParts(past, root + "v", root + "k", stem, stem, root + "t", root)
    future, noun = f"{root}v {stem}uv", f"{stem}ut {hardened(root)}"
    return PrincipalParts(past, future, f"{root}k {stem}uk", stem, stem, noun, root)


def _middle(root: str) -> PrincipalParts:
    stem = before_vowel(root)
    if root[-1] in "ṉṇ":
        past = root[:-1] + _NASAL_PAST[root[-1]]
        return PrincipalParts(past, root + "p", root + "k", stem, stem, past, root)
    hard = hardened(root)
    past = hard + hard[-1]
    return PrincipalParts(past, hard + "p", hard + "k", hard + "k", f"{hard}k {stem}", past, root)


def _strong(root: str, tense: str) -> PrincipalParts:
    velar = root + "kk"
    negative = f"{velar} {_open(root)}"
    return PrincipalParts(root + tense, root + "pp", velar, velar, negative, root + "tt", root)


def verb_stems(lexeme: Lexeme) -> Iterator[Stem]:
    parts = principal_parts(lexeme)
    yield Stem(lexeme.lemma, Slot.NONE, features("form=root"), 1.5)
    yield Stem(parts.root, Slot.ROOT, ())
    if parts.root != lexeme.lemma:
        yield Stem(parts.root, Slot.NONE, features("form=root"), 2)
    yield from _past_stems(parts, lexeme.pattern)
    for stem in parts.velar.split():
        yield Stem(stem, Slot.OPTATIVE, ())
        for present in (stem + "iṟ", stem + "iṉṟ"):
            yield Stem(present, Slot.FINITE, _PRESENT, 1)
            yield Stem(present, Slot.PARTICIPLE, _PRESENT, 1)
    for stem in parts.future.split():
        yield Stem(stem, Slot.FINITE, _FUTURE, 0.5)
        yield Stem(stem, Slot.PARTICIPLE, _FUTURE, 0.5)
        if stem.endswith("p"):
            yield Stem(stem, Slot.INFINITIVE, features("style=classical"), 1)
    for slot, stems in (
        (Slot.INFINITIVE, parts.infinitive),
        (Slot.NEGATIVE, parts.negative),
        (Slot.VERBAL_NOUN, parts.noun),
    ):
        yield from (Stem(stem, slot, ()) for stem in stems.split())
    yield Stem(_open(parts.root), Slot.OPEN_ROOT, ())
    yield Stem(parts.imperative or _open(parts.root), Slot.IMPERATIVE, ())
    if is_light(parts.root) and parts.root[-1] in "lḷṉṇy":
        yield Stem(parts.root, Slot.INFINITIVE, (), 2.5)


def _past_stems(parts: PrincipalParts, pattern: Pattern) -> Iterator[Stem]:
    absolutives = parts.absolutive.split()
    for stem in parts.past.split():
        yield Stem(stem, Slot.FINITE, _PAST)
        if pattern is Pattern.VERB_IN and stem.endswith("iṉ"):
            yield Stem(stem, Slot.PARTICIPLE, _PAST, 1.5)
            yield Stem(stem[:-1] + "y", Slot.PARTICIPLE, _PAST)
            yield Stem(stem[:-1] + "ṟṟu", Slot.NONE, features(_NEUTER_PAST), 4)
            yield Stem(stem[:-1] + "yatu", Slot.NONE, features(_NEUTER_PAST), 2.5)
            yield Stem(stem + "ṟu", Slot.NONE, features(f"{_NEUTER_PAST} style=classical"), 5)
            absolutives.append(stem[:-1])
            yield from _contracted(stem)
        else:
            yield Stem(stem, Slot.PARTICIPLE, _PAST)
            if not parts.absolutive:
                absolutives.append(stem + "u")
    yield from (Stem(form, Slot.NONE, features("form=absolutive"), 1) for form in absolutives)


def _contracted(past: str) -> Iterator[Stem]:
    """Old poetry has taḻīi for taḻuvi, and niṟīi for niṟutti."""
    for end in ("uviṉ", "uttiṉ"):
        if past.endswith(end) and len(past) > len(end) + 1:
            stem = past.removesuffix(end) + "īi"
            yield Stem(stem, Slot.NONE, features("form=absolutive style=classical"), 2)
            yield Stem(stem + "y", Slot.PARTICIPLE, features("tense=past style=classical"), 2)
