"""What the form of a Tamil word tells of its place in the sentence. Patterns are on sound keys."""

import re
from enum import IntEnum, auto

import numpy as np

from scd_core.arrays import Bools, Ints


class Ending(IntEnum):
    OTHER = 0
    FINITE = auto()
    """Can only be a main verb: கூறினார், வருகின்றன, இல்லை, வேண்டும், என்றவாறு."""
    FINITE_OR_NOUN = auto()
    """வந்தது is also "its coming", and நடத்தினர் is formed like குடும்பத்தினர்."""
    REPORTING = auto()
    """Ends a sentence and takes what went before into it: என்றார்."""
    FUTURE = auto()
    """A verb in -உம், which is also a participle."""
    PREDICATE = auto()
    """Often the predicate of a sentence without a verb: சேர்ந்தவர், அவசியம்."""
    QUOTATIVE = auto()
    """Makes what went before a part of a longer sentence: என்று, என, ஆகிய."""
    DEPENDENT = auto()
    """Leans on the word before: போது, குறித்து, வகையில்."""
    CONNECTIVE = auto()
    """Mostly opens a sentence: ஆனால், எனவே, இனி."""
    NEAR = auto()
    """The demonstratives of the near, which often open one: இது, இந்த."""
    PRONOUN = auto()
    LINKED = auto()
    """Ends in a consonant doubled from the next word, so the sentence goes on: அதைக்."""
    CASE = auto()
    COORDINATED = auto()
    PARTICIPLE = auto()


_PAST = "(?:[tny]t|[ṭṇ]ṭ|[ṟṉ]ṟ|[ḻr]ut)"
_PRESENT = "(?:kiṟ|kiṉṟ|uḷḷ)"
_TENSE = f"(?:{_PAST}|{_PRESENT}|[iāōṉ]ṉ|[pṇṉṟṭ]p|(?<=[aiuyrlḷḻ])v)"
_PERSON = "(?:ā[ṉḷry]|ārkaḷ|ē[ṉm]|ōm|īr|īrkaḷ)"
# The first pattern that matches the whole key wins.
_PATTERNS = {
    Ending.CONNECTIVE: "āṉāl|eṉavē|ākavē|eṉiṉum|āyiṉum|āṉālum|eṉṟālum|mēlum|iṉi|piṉṉar|muṉṉatāka"
    "|aḵ?tāvatu|eṉṉai|ēṉeṉ(?:il|ṟāl)|[ai]vvāṟu|iruppiṉum|iruntālum|ākaiyāl|[ai]ppōtu|taṟpōtu"
    "|[ai]ta(?:ṉāl|ṉpaṭi|[iṉ]*yaṭuttu|ṟkiṭai.*|ittoṭarntu)|innilaiyil|attuṭaṉ|atēcamayam",
    Ending.REPORTING: f"eṉ(?:ṟ|kiṟ|kiṉṟ|p)(?:{_PERSON}|atu|aṉa|aṉar|ar)"
    "|eṉ(?:ṟavāṟu|patām|patākum|ka|pa|alām)",
    Ending.QUOTATIVE: "eṉ(?:ṟ[ua]|a[ptkc]|avum|ṟum|ṉum|um|p|ki|al).*|eṉa|ākiya|ākiy(?:ōr|av).*"
    "|allatu|pōl|pōla.?|pōṉṟ[au]|pōṉṟavaṟṟ.*|mutaliy.*|ākal(?:iṉ|āṉ)|ātal(?:iṉ|āl)|uḷḷiṭṭ.*|maṟṟum|uṭpaṭa",
    Ending.DEPENDENT: "(?:pōtu|poḻutu|piṟaku|piṉ|muṉ|muṉpu|varai|mutal|mūlam|mītu|paṟṟi|kuṟittu"
    "|kuṟitta|toṭarpā[kṉ]a|vakaiyil|nilaiyil|paṭcattil|aḷavukku|vitam|vaṇṇam|pōtilum|tāṉ|kūṭa"
    "|maṭṭum|teriya|kuṟippiṭa|āṇṭu|tēti|pēr|paṭṭ[ua]|[vy]?uḷḷa)[kctp]?",
    Ending.FINITE: f".+{_TENSE}{_PERSON}"
    "(?<!kuttāṉ)(?<!ēttāṉ)(?<!pāṉ)(?<!muṉṉāḷ)"
    f"|.+(?:{_PAST}|{_PRESENT})aṉa[rṉḷm]|.+{_PRESENT}(?:atu|aṉa)|uḷḷ(?:{_PERSON}|atu|aṉa|aṉar)"
    f"|.+{_PAST}aṉa(?<!kaṇṭaṉa)|.*(?:illai|vēṇṭum|vēṇṭām?|māṭṭ{_PERSON}|muṭiyum|āyiṉa|takkatu)"
    "|..+(?:alām|[tmvyr]ākum|[ai]tāvatu|atām|iṟṟu|uṅkaḷ|[ykṭtrlḷṉvṟṇ]ātu|aṭṭum)"
    "|alla[ṉrḷ]?|aṉṟu|uṇṭu|ākum|ām|āv(?:a|ā)r|koḷka|uṭaittu|uḷar|ilar|āṉār|kūṭum|pōtum|vāḻka",
    Ending.FINITE_OR_NOUN: f".*(?:(?:{_PAST}|iy|[āōṉ]ṉ)atu|āv(?:āṉ|ar|aṉ)"
    f"|illai[yv][āēō]|{_PRESENT}at[āēō])"
    "|uṇṭ[āō]|aṉṟō|.+[^yvṉ](?<!upp|app)iṉar?"
    f"|.+{_TENSE}{_PERSON}[āēō]",
    Ending.NEAR: "i(?:tu|ta[ṉiṟ].*|nta.?|var.*|vai.*|vaṟṟ.*|ṅku|til|tu[kpvt].*"
    "|(?:kk|cc|tt|pp|mm|nn|vv).*)",
    Ending.PRONOUN: "a(?:tu|ta[ṉiṟ].*|nta.?|va[rṉḷ].*|vai|vaṟṟ.*|ṅku|til)"
    "|nā[ṉm]|nāṅkaḷ|nī|nīṅkaḷ|eṉatu|eṉakku|eṅkaḷ.*|namatu",
    Ending.LINKED: ".+[aiuāy][kctp]",
    Ending.COORDINATED: ".+(?:il|iṉ|āl|kaḷ|aiy|av|ṉ|m|[āō]r|[^v]ar|[^u].var|tiṟk|taṟk|[ḷmṉrtv]ukk"
    "|aikk|[tn]t|ṭaṉ|ōṭ|iv|kuv)um(?<!uttum)(?<!ṭaikkum)(?<!ṭaiyum)|eṅkum|.*eṉṟum",
    Ending.FUTURE: ".+um",
    Ending.PREDICATE: f".+(?:{_PAST}|iy|āṉ|uḷḷ|aṟṟ)(?:avar|avarkaḷ|avai|avaṉ|avaḷ)"
    "|.+(?:[uḷyiḻ]var|ppar)(?<!talaivar)|pōṉṟa(?:tu|v.+)|aritu"
    "|tēvai|avaciyam|kāraṇam|nōkkam|mukkiyam|uṟuti|uṇmai|nallatu|ciṟappu|vaḻakkam|vivaram|varumāṟu"
    "|aṟikkai|ceytikkuṟippu|pēṭṭi|eṉṉa|ēṉ|yār"
    "|ākupeyar|acai|acainilai",
    Ending.CASE: ".+(?:il|iṉ|āl|kku|ṟku|ai|ōṭu|uṭaṉ|iṭam|āka|iruntu)",
    Ending.PARTICIPLE: f".+(?:{_PAST}[ua]|{_PRESENT}a|iya|āṉa|kka)",
}
_ANY = re.compile("|".join(f"({pattern})" for pattern in _PATTERNS.values()))
_BY_GROUP = [Ending.OTHER, *_PATTERNS]
_LONGEST_WORD = 40

CLOSING = (Ending.FINITE, Ending.FINITE_OR_NOUN, Ending.REPORTING)
CONTINUING = (Ending.QUOTATIVE, Ending.REPORTING, Ending.DEPENDENT)
_OPENING = (Ending.CONNECTIVE, Ending.NEAR)


def ending_of(key: str) -> Ending:
    match = _ANY.fullmatch(key[-_LONGEST_WORD:])
    return _BY_GROUP[(match and match.lastindex) or 0]


def closes_sentence(endings: Ints, following: Ints) -> Bools:
    """Tamil is verb-final: a finite verb ends the sentence, unless it is quoted or leant on."""
    finite = np.isin(endings, CLOSING) & ~np.isin(following, [*CONTINUING, Ending.FINITE])
    may_close = np.isin(endings, [Ending.FUTURE, Ending.PREDICATE])
    return finite | (may_close & np.isin(following, _OPENING))
