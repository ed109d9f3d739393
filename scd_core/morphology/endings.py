"""The suffixes of Tamil, classical and modern, and the order in which they may follow a stem."""

from collections.abc import Iterator
from functools import cache

from scd_core.morphology.features import features, unify
from scd_core.morphology.lexemes import Ending, Slot
from scd_core.morphology.nouns import declined

# A table is rows of: suffix, cost, features. After `>` stands the table that must follow;
# `>cases` declines the suffix as a noun. A suffix of `-` is silent.
_TABLES = {
    "none": "- 0",
    "case": """
        - 0 >plain-case
        iṉ 2 case=oblique
        iṉ 2 >case-after-in
        am 5.5 case=compounding style=classical
        ukku 2 case=dative
        iṟku 3 case=dative
        ukkāka 4 case=benefactive
        iṟkāka 5 case=benefactive
        ukkuḷ 5 case=locative
        uṭaṉ 4 case=sociative style=modern
        uṭaiya 5 case=genitive style=modern
        iṭam 4 case=locative class=human style=modern
        iṭattil 6 case=locative class=human style=modern
        iliruntu 4 case=ablative style=modern
        iṭamiruntu 5 case=ablative class=human style=modern
    """,
    "plain-case": """
        ai 2 case=accusative
        āl 3 case=instrumental
        āṉ 4 case=instrumental style=classical
        il 2.7 case=locative
        atu 4.5 case=genitive
        - 0 >sociative
    """,
    "case-after-in": "- 1 >plain-case",
    "sociative": """
        oṭu 2.5 case=sociative style=classical
        ōṭu 3 case=sociative
    """,
    "plural": "kaḷ 2 >cases",
    "person": """
        ēṉ 2 person=1 number=singular
        eṉ 4 person=1 number=singular style=classical
        ōm 3 person=1 number=plural
        ēm 3.5 person=1 number=plural style=classical
        am 4 person=1 number=plural style=classical
        ām 5 person=1 number=plural style=classical
        em 5 person=1 number=plural style=classical
        āy 3 person=2 number=singular
        ai 4 person=2 number=singular style=classical
        ōy 5 person=2 number=singular style=classical
        īr 4 person=2 number=plural
        ir 5 person=2 number=plural style=classical
        īrkaḷ 3.5 person=2 number=plural style=modern
        āṉ 2 person=3 gender=masculine number=singular
        āḷ 2.5 person=3 gender=feminine number=singular
        ār 2 person=3 gender=honorific
        ārkaḷ 2.5 person=3 gender=human number=plural style=modern
    """,
    "short-person": """
        aṉ 3 person=3 gender=masculine number=singular style=classical
        aḷ 3 person=3 gender=feminine number=singular style=classical
        ar 2.5 person=3 gender=human number=plural
        a 2.5 person=3 gender=neuter number=plural
    """,
    "any-person": """
        - 0 >short-person
        - 1 style=classical >person
    """,
    "finite": """
        - 0 form=finite >person
        aṉ 0.5 form=finite >any-person
        - 1.5 form=finite style=classical >short-person
        atu 2 form=finite tense=past|present person=3 gender=neuter number=singular
        aṉṟu 4 form=finite tense=past person=3 gender=neuter number=singular style=classical
        al 5 form=finite tense=future person=1 number=singular style=classical
        eṉa 4.5 form=absolutive tense=past style=classical
        aṉṉa 5.5 form=comparative tense=past style=classical
        āṅku 6 form=comparative tense=past style=classical
        aṟṟu 5.5 form=comparative tense=past gender=neuter number=singular style=classical
        iciṉ 6 form=finite tense=past style=classical
        āl 3 form=conditional tense=past
        il 5 form=finite polarity=negative tense=past style=classical >any-person
    """,
    "participle": """
        a 1.5 form=relative-participle tense=past|present
        - 0 form=participial-noun >pronominal
        amai 5 form=verbal-noun tense=past|present >cases
    """,
    "pronominal": """
        avaṉ 4 gender=masculine number=singular >cases
        avaḷ 4.5 gender=feminine number=singular >cases
        avar 3 gender=honorific >cases
        avarkaḷ 4 gender=human number=plural style=modern >cases
        - 2.5 gender=neuter number=singular >neuter
        avai 4.5 gender=neuter number=plural >cases
        avaṟṟ 5.5 gender=neuter number=plural >case
        āṉ 4 gender=masculine number=singular style=classical >cases
        ār 2.8 gender=honorific style=classical >cases
        ōṉ 4.5 gender=masculine number=singular style=classical >cases
        ōḷ 4.5 gender=feminine number=singular style=classical >cases
        ōr 3.5 gender=honorific >cases
    """,
    "infinitive": """
        a 1.5 form=infinitive
        iṉ 3 form=conditional
        il 5 form=conditional style=classical
        - 0 style=common >after-infinitive
    """,
    "after-infinitive": """
        um 1.5 form=habitual-future
        al 3.5 form=verbal-noun >cases
        ūum 5 form=habitual-future
        iya 5 form=purposive
        īiya 6.5 form=purposive
        īiyar 6.5 form=optative
        unaṉ 7 form=participial-noun gender=masculine number=singular
        unaḷ 7 form=participial-noun gender=feminine number=singular
        iyar 5.5 form=optative
        unar 5.5 form=participial-noun gender=honorific >cases
        una 6 form=participial-noun gender=neuter number=plural
        alām 4 form=permissive
        aṭṭum 5 form=permissive person=3
        avillai 4 form=finite polarity=negative tense=past|present
        umāṟu 6 form=purposive
        aṟka 5 form=optative polarity=negative
    """,
    "negative": "- 0 polarity=negative >negation",
    "negation": """
        ā 2.5 form=relative-participle
        āta 3.5 form=relative-participle
        ātu 3 form=absolutive
        ātu 3 form=finite person=3 gender=neuter number=singular
        āmal 3.5 form=absolutive
        āmai 4 form=verbal-noun >cases
        ātē 5 form=imperative number=singular
        ātīr 6 form=imperative number=plural
        ātīrkaḷ 5 form=imperative number=plural style=modern
        āt 1.5 form=participial-noun >pronominal
        ārkku 6 form=participial-noun gender=honorific case=dative style=classical
        ārai 6 form=participial-noun gender=honorific case=accusative style=classical
        - 1.5 form=finite style=classical >person
        al 2.5 form=finite style=classical >any-person
    """,
    "optative": """
        a 3.5 form=optative
        um 5.5 form=finite tense=future person=1 number=plural style=classical
        am 5.5 form=finite tense=future person=1 number=plural style=classical
        u 6 form=finite tense=future person=1 number=singular style=classical
        uv 3 form=finite tense=future style=classical >any-person
        uvatu 6 form=participial-noun tense=future gender=neuter number=singular style=classical
        il 4 form=finite polarity=negative style=classical >any-person
        ai 6 form=verbal-noun case=nominative
        aiyil 6 form=verbal-noun case=locative
    """,
    "imperative": """
        uṅkaḷ 4 form=imperative number=plural style=modern
        um 6 form=imperative number=singular gender=honorific
    """,
    "open-root": """
        ēl 7 form=imperative polarity=negative style=classical
        ū 7 form=absolutive style=classical
        upa 5.5 form=finite tense=future person=3 number=plural style=classical
        upu 5.5 form=absolutive style=classical
    """,
    "root": """
        miṉ 6 form=imperative number=plural style=classical
        mati 6 form=imperative number=singular style=classical
        mār 6.5 form=purposive style=classical
        p 2 tense=future form=participial-noun >pronominal
        pu 6 form=absolutive style=classical
    """,
    "verbal-noun": """
        al 3 form=verbal-noun >cases
        i 6.5 form=finite person=2 number=singular style=classical
        um 6 form=finite tense=future person=1 number=plural style=classical
        ir 7 form=finite person=2 number=plural style=classical
    """,
    "appellative": """
        - 0 form=appellative >any-person
        aṉ 1.5 form=appellative >short-person
        iṉ 2 form=appellative style=classical >any-person
        - 0.5 form=appellative >pronominal
        iṉ 3 form=appellative style=classical >pronominal
        arkku 5 form=appellative gender=human number=plural case=dative
    """,
    "neuter": """
        atu 0 case=nominative
        at 0.5 >plain-case
        ataṉ 2.5 case=oblique
        ataṉ 1.5 >plain-case
        ataṟku 2 case=dative
        ataṟkāka 4 case=benefactive
        ataṟkuḷ 5 case=locative
    """,
}
# Stands before a suffix that is declined, which would otherwise pass for a short word.
_HOST = "ōṭ"


@cache
def endings(slot: Slot) -> tuple[Ending, ...]:
    """Every run of suffixes that may follow a stem, and whose features unify with one another."""
    return _expanded(slot.value)


@cache
def _expanded(table: str) -> tuple[Ending, ...]:
    found = []
    for row in _TABLES[table].strip().splitlines():
        entry, _, following = row.partition(">")
        suffix, cost, *notation = entry.split()
        own = features(" ".join(notation))
        for ending in _continued(suffix.strip("-"), following):
            if (unified := unify(own, ending.features)) is not None:
                found.append(Ending(ending.morphs, unified, float(cost) + ending.cost))
    return tuple(found)


def _continued(suffix: str, following: str) -> Iterator[Ending]:
    if following == "cases":
        yield from _declined(suffix)
        return
    own = (suffix,) if suffix else ()
    for ending in _expanded(following) if following else [Ending((), (), 0)]:
        yield ending._replace(morphs=own + ending.morphs)


def _declined(suffix: str) -> Iterator[Ending]:
    for stem in declined(_HOST + suffix):
        for ending in endings(stem.slot):
            if (unified := unify(stem.features, ending.features)) is not None:
                morphs = (stem.form.removeprefix(_HOST), *ending.morphs)
                yield Ending(morphs, unified, stem.cost + ending.cost)
