"""Feature structures, and their unification."""

from functools import cache

Features = tuple[tuple[str, str], ...]
"""Sorted pairs of a name and its value. A value such as `past|present` leaves a choice open."""

_READING_ORDER = "form polarity tense person gender number case".split()
_TABLE_ORDER = "form polarity tense person number gender case".split()
_VALUES = """
    root attributive imperative finite habitual-future optative permissive infinitive purposive
    absolutive conditional comparative relative-participle verbal-noun participial-noun appellative
    negative past present future 1 2 3 singular plural masculine feminine honorific human neuter
    nominative accusative instrumental sociative dative benefactive ablative genitive locative
    vocative oblique compounding
""".split()
_PERSONS = {"1": "first person", "2": "second person", "3": "third person"}


@cache
def features(notation: str) -> Features:
    """From the notation `tense=past|present person=3`."""
    pairs = (pair.partition("=") for pair in notation.split())
    return tuple(sorted((name, "|".join(sorted(value.split("|")))) for name, _, value in pairs))


def notation(structure: Features) -> str:
    return " ".join(f"{name}={value}" for name, value in structure)


@cache
def unify(first: Features, second: Features) -> Features | None:
    """All that either says, or None where they contradict each other."""
    merged = dict(first)
    for name, value in second:
        allowed = set(value.split("|")) & set(merged.get(name, value).split("|"))
        if not allowed:
            return None
        merged[name] = "|".join(sorted(allowed))
    return tuple(sorted(merged.items()))


def reading_order(structure: Features) -> list[int]:
    """A sort key for the order of a grammar book's tables."""
    values = dict(structure)
    firsts = (values.get(name, "").partition("|")[0] for name in _TABLE_ORDER)
    return [_VALUES.index(value) if value in _VALUES else -1 for value in firsts]


@cache
def describe(structure: Features) -> str:
    """In a grammarian's words: `finite, past, third person, feminine, singular`."""
    values = dict(structure)
    named = (values[name] for name in _READING_ORDER if name in values)
    return ", ".join(
        _PERSONS.get(value, value).replace("|", " or ").replace("-", " ") for value in named
    )
