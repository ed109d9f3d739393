"""Finding the characters that are no words: folio and verse numbers, lacunae, editorial signs."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

import regex

from scd_core.text.document import Document
from scd_core.text.layers import Sign, SignKind
from scd_core.text.spans import overlapping

PLACES = (SignKind.FOLIO, SignKind.PAGE, SignKind.LINE)
BLANK_LINE = regex.compile(r"\n[^\S\n]*\n")
STARTS_ON = "starts_on"
"""The metadata key for the folio or page in force where a document begins."""

_OPEN, _CLOSE = r"[\[({⟨<] ?", r" ?[\])}⟩>]"
_SIDE = r"\d{1,4} ?[abrvஅஆ](?:[.,:]? ?\d{1,2})?"
_LETTER = r"[\p{L}\p{M}]"
_FEW_LETTERS = r"(?:[^\P{L}\p{Han}]\p{M}*){1,2}"
_PATTERNS = {
    SignKind.FOLIO: rf"{_OPEN}(?i:(?:folio|fol|f|ஏடு|ஓலை)\.? ?(?:{_SIDE}|\d+)|{_SIDE}){_CLOSE}",
    SignKind.PAGE: rf"{_OPEN}(?i:page|p|பக்கம்|பக்)\.? ?\d+{_CLOSE}|\[\d{{1,4}}\]|<pb:[^<>\n]+>",
    SignKind.LINE: rf"{_OPEN}(?i:line|l|வரி)\.? ?\d+{_CLOSE}|¶",
    SignKind.BREAK: rf"[-¬\u00ad](?<={_LETTER}.)\r?\n[ \t]*+(?![\p{{Lu}}\s])",
    SignKind.LACUNA: rf"{_OPEN}(?:[.…*+_x -]{{3,40}}|…|(?i:lacuna|illegible|gap|சிதைவு)){_CLOSE}"
    r"|\*{3,}|\+{3,}|_{3,}",
    SignKind.EDITORIAL: rf"{_OPEN}(?:sic!?|\?|!){_CLOSE}|†|(?m:^#(?:\+| -\*-).*|(?<!-)-{{3,}}+$)"
    # Letters restored inside a word, as in ka[ṭ]al: only the brackets are signs.
    rf"|[\[⟨](?<={_LETTER}.)(?={_FEW_LETTERS}[\]⟩]{_LETTER})"
    rf"|[\]⟩](?<={_LETTER}[\[⟨]{_FEW_LETTERS}.)(?={_LETTER})",
    SignKind.HEADING: r"(?m:^(?:#{1,6} |(?i:chapter|canto|அதிகாரம்|இயல்) ?\d|\d+\.\d+\.\d+\.?\s+\p{L})"
    r".{0,80}$)",
}
_SIGNS = {kind: regex.compile(pattern) for kind, pattern in _PATTERNS.items()}
_LINE_END = regex.compile(rf"\r?\n(?<=[\p{{L}}\p{{M}}\]]\r?\n)(?={_LETTER}|\[\d)")
_STARTS_WORD = regex.compile(r"[\p{L}\p{N}]")
_IS_LETTER = regex.compile(_LETTER)
_NUMBER = r"((?:\d{1,3}\.)?(\d{1,5}))"
_LEADING = regex.compile(rf"(?m)^[ \t]*+\K\(?{_NUMBER}(?:[.)](?!\d)|(?=[ \t]*+$|\t))")
_TRAILING = regex.compile(rf"(?m)(?:\(|[|/]{{2}} ?|॥ ?){_NUMBER}(?:\)| ?[|/]{{2}}| ?॥)(?=[ \t]*+$)")
_MARGINAL = regex.compile(r"(?m)\d{0,3}[05](?<=\S(?: {2,80}|\t{1,9})\d{1,4})(?=[ \t]*+$)")


class Numbering(NamedTuple):
    numbers: list[tuple[Sign, str]]
    """Each with the number as printed."""
    leading: bool
    """The numbers open their verses, rather than close them."""


def find_signs(
    text: str,
    known: Sequence[Sign] = (),
    kinds: Collection[SignKind] = tuple(SignKind),
    join_lines: bool = False,
) -> tuple[Sign, ...]:
    """The `known` signs, and those that the text shows between them.

    With `join_lines`, a line end between two letters does not end the word.
    """
    signs = tuple(known)
    if SignKind.VERSE in kinds:
        signs = merged(signs, [sign for sign, _ in verse_numbers(text, signs).numbers])
        signs = merged(signs, _matches(_MARGINAL, text, SignKind.LINE))
    for kind, pattern in _SIGNS.items():
        if kind in kinds:
            signs = merged(signs, _matches(pattern, text, kind))
    if join_lines:
        signs = merged(signs, _matches(_LINE_END, text, SignKind.BREAK))
    return tuple(_joining(text, signs))


def merged(stronger: Sequence[Sign], weaker: Iterable[Sign]) -> tuple[Sign, ...]:
    free = [sign for sign in weaker if not overlapping(stronger, sign.start, sign.end)]
    return tuple(sorted([*stronger, *free]))


def verse_numbers(text: str, signs: Sequence[Sign] = ()) -> Numbering:
    """Numbers at the start or the end of lines, whichever are more, that count upwards."""
    headings = [sign for sign in signs if sign.kind is SignKind.HEADING]
    leading, trailing = (_counting(pattern, text, headings) for pattern in (_LEADING, _TRAILING))
    opens = len(leading) >= len(trailing)
    return Numbering(leading if opens else trailing, opens)


def first_word(text: str, signs: Sequence[Sign], start: int, end: int) -> int | None:
    """Where the first letter or digit stands that is in no sign."""
    while start < end and (word := _STARTS_WORD.search(text, start, end)):
        covering = overlapping(signs, *word.span())
        if not covering:
            return word.start()
        start = covering[0].end
    return None


def label_of(sign: str) -> str:
    """A number without its brackets."""
    return sign.removeprefix("<pb:").strip("[](){}⟨⟩<>¶ \r\n")


class References:
    """Says on which folio or page, and in which numbered line, a place in a document lies."""

    def __init__(self, document: Document) -> None:
        self._places = [(-1, str(document.metadata.get(STARTS_ON, "")), "")]
        for sign in document.signs:
            label = label_of(document.text[sign.start : sign.end])
            if label and sign.kind is SignKind.LINE:
                self._places.append((sign.start, self._places[-1][1], label))
            elif label and sign.kind in PLACES:
                self._places.append((sign.start, label, ""))

    def page_at(self, offset: int) -> str:
        return self._place(offset)[1]

    def at(self, offset: int) -> str:
        """Such as "12b, l. 3"; empty where the text gives none."""
        return ", ".join(filter(None, self._place(offset)[1:]))

    def _place(self, offset: int) -> tuple[int, str, str]:
        return self._places[bisect_right(self._places, offset, key=itemgetter(0)) - 1]


def _matches(pattern: regex.Pattern[str], text: str, kind: SignKind) -> Iterator[Sign]:
    return (Sign(*match.span(), kind) for match in pattern.finditer(text))


def _counting(
    pattern: regex.Pattern[str], text: str, headings: Sequence[Sign]
) -> list[tuple[Sign, str]]:
    found = [m for m in pattern.finditer(text) if not overlapping(headings, *m.span())]
    values = [int(match[2]) for match in found]

    def is_in_step(index: int) -> bool:
        before, after = values[max(index - 2, 0) : index], values[index + 1 : index + 3]
        steps = [values[index] - value for value in before] + [v - values[index] for v in after]
        return any(0 < step <= 2 for step in steps)

    return [
        (Sign(*match.span(), SignKind.VERSE), match[1])
        for index, match in enumerate(found)
        if is_in_step(index)
    ]


def _joining(text: str, signs: Sequence[Sign]) -> Iterator[Sign]:
    """Touching signs with a letter on either side lie inside a word."""
    run: list[Sign] = []
    for sign, following in zip(signs, [*signs[1:], None], strict=False):
        if sign.kind not in (*PLACES, SignKind.BREAK, SignKind.EDITORIAL):
            yield sign
            continue
        broken = bool(run) and run[0].kind is SignKind.BREAK
        if broken and text[sign.end : sign.end + 1] == " " and _IS_LETTER.match(text, sign.end + 1):
            sign = sign._replace(end=sign.end + (not following or following.start > sign.end))
        run.append(sign)
        touches = following and following.start == sign.end and following.kind in PLACES
        if not touches:
            before = run[0].start > 0 and _IS_LETTER.match(text, run[0].start - 1)
            inside = bool(before and _IS_LETTER.match(text, sign.end))
            yield from (part._replace(inside_word=inside) for part in run)
            run = []
