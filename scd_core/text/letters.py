"""Letters: a character with the marks that belong to it."""

import regex

_INSIDE_LETTER = regex.compile(
    r"[\p{M}\p{Emoji_Modifier}\u200c\u200d]|(?<=\u200d)\p{Extended_Pictographic}|(?<=\r)\n"
)


def snap_to_letters(text: str, start: int, end: int) -> tuple[int, int]:
    """The smallest range that holds `start` to `end` and cuts no letter from its marks.

    Unlike a Unicode grapheme, a letter ends after a virama, so conjuncts can be divided.
    """
    while start > 0 and _INSIDE_LETTER.match(text, start):
        start -= 1
    while end > 0 and _INSIDE_LETTER.match(text, end):
        end += 1
    return start, end
