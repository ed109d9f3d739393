"""Inflection and derivation, as pure functions of a lexeme."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scd_core.morphology.endings import endings
from scd_core.morphology.features import Features, features, unify
from scd_core.morphology.lexemes import Lexeme, Pattern, Slot, Stem
from scd_core.morphology.nouns import noun_stems, pronoun_stems, quality_stems
from scd_core.morphology.verbs import principal_parts, verb_stems

_INHERENT = {Pattern.NOUN: features("class=thing"), Pattern.PERSON: features("class=human")}


class Form(NamedTuple):
    form: str
    features: Features
    cost: float


@lru_cache(maxsize=1 << 14)
def stems(lexeme: Lexeme) -> tuple[Stem, ...]:
    """Each with the lexeme's own features unified into it."""
    own = unify(lexeme.features, _INHERENT.get(lexeme.pattern, ())) or lexeme.features
    return tuple(
        Stem(stem.form, stem.slot, unified, stem.cost)
        for stem in _bare_stems(lexeme)
        if (unified := unify(own, stem.features)) is not None
    )


def _bare_stems(lexeme: Lexeme) -> Iterator[Stem]:
    if lexeme.pattern.word_class == "verb":
        yield from verb_stems(lexeme)
    elif lexeme.pattern.word_class == "noun":
        yield from noun_stems(lexeme)
    elif lexeme.pattern is Pattern.PRONOUN:
        yield from pronoun_stems(lexeme)
    elif lexeme.pattern is Pattern.QUALITY:
        yield from quality_stems(lexeme)
    else:
        variants = dict(lexeme.irregular).get("also", "").split()
        yield from (Stem(form, Slot.NONE, ()) for form in [lexeme.lemma, *variants])


def inflect(lexeme: Lexeme, wanted: Features = ()) -> list[Form]:
    """The forms that have these features, the most usual first; with none, the whole paradigm."""
    names = {name for name, _ in wanted} - {"style"}
    cheapest: dict[tuple[str, Features], float] = {}
    for stem in stems(lexeme):
        for ending in endings(stem.slot):
            found = unify(stem.features, ending.features)
            if found is None or unify(found, wanted) is None or not names <= dict(found).keys():
                continue
            key, cost = (stem.form + ending.form, found), stem.cost + ending.cost
            cheapest[key] = min(cost, cheapest.get(key, cost))
    return sorted((Form(*key, cost) for key, cost in cheapest.items()), key=lambda form: form.cost)


def derive(lexeme: Lexeme) -> dict[str, Lexeme]:
    """The lexemes that regular suffixes make of this one, by what the suffix does."""
    if lexeme.pattern.word_class == "verb":
        parts = principal_parts(lexeme)
        noun, future, negative = (
            part.split()[0] for part in (parts.noun, parts.future, parts.negative)
        )
        return {
            "action": Lexeme(noun + "al", Pattern.NOUN),
            "abstention": Lexeme(negative + "āmai", Pattern.NOUN),
            "agent": Lexeme(future + "avar", Pattern.PERSON),
            "causative": Lexeme(future + "i", Pattern.VERB_TT),
        }
    if lexeme.pattern is Pattern.QUALITY:
        root = lexeme.lemma[:-1] + {"l": "ṉ", "ḷ": "ṇ"}.get(lexeme.lemma[-1], lexeme.lemma[-1])
        return {"quality": Lexeme(root + "mai", Pattern.NOUN)}
    if lexeme.pattern is Pattern.NOUN:
        host = (
            lexeme.lemma
            if lexeme.lemma.endswith("am")
            else next(stem.form for stem in stems(lexeme) if stem.slot is Slot.CASE)
        )
        return {
            "adjective": Lexeme(host + "āṉa", Pattern.ADJECTIVE),
            "adverb": Lexeme(host + "āka", Pattern.ADVERB),
        }
    return {}
