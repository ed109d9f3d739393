"""From bytes to text, and the old Tamil encodings that must not pass as Latin."""

import json
import re

from scd_core.errors import UraiError
from scd_core.formats import tscii

_DECLARED = re.compile(
    rb"<(?:\?xml|meta)[^>]*?(?:encoding|charset)=[\"']?((?:iso|windows)[\w-]+)", re.I
)
_OLD_FONT = re.compile(
    r"(?i)bamini|baamini|kalaham|mylai|amudham|vanavil|sathiy|senthamil|shree-?tam|"
    r"^ta[bm][-_ ]|^(?:lt|elcot)-t[ma]\b|^tamil ?bible"
)


class UnknownEncodingError(UraiError):
    """The file is not Unicode, and its encoding was not named."""


class OldEncodingError(UraiError):
    """The file is in TSCII, and its conversion was not asked for."""

    def __init__(self) -> None:
        super().__init__(
            "is Tamil in the old TSCII encoding; to convert it, "
            'tick "Convert from TSCII" or give urai convert --encoding tscii'
        )


def codec_of(data: bytes, encoding: str | None) -> str:
    """A byte order mark, then the editor's word, then the file's own, and otherwise UTF-8."""
    unicode = json.detect_encoding(data)
    if unicode != "utf-8":
        return unicode
    if encoding and encoding != tscii.NAME:
        return encoding
    declared = _DECLARED.search(data, 0, 2000)
    return declared[1].decode() if declared and not _is_utf_8(data) else unicode


def decode(data: bytes, encoding: str | None = None) -> str:
    """Raw TSCII comes back as Latin letters, as if an editor had opened and saved it."""
    codec = codec_of(data, encoding)
    try:
        text = data.decode(codec)
    except LookupError:
        raise UraiError(f"there is no encoding called {codec}") from None
    except UnicodeError as error:
        text = data.decode("latin-1")
        if codec != "utf-8" or not (encoding == tscii.NAME or tscii.is_shown_as_latin(text)):
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise UnknownEncodingError(
                f"line {line}: not valid {codec.upper()}; save the file as UTF-8, "
                "or name its encoding, as in urai convert --encoding cp1252"
            ) from None
    if "\0" in text:
        raise UraiError("is not a text file")
    return text


def needs_converting(text: str, encoding: str | None) -> bool:
    """Whether the text is TSCII. If so, the editor must have asked for its conversion."""
    found = tscii.is_shown_as_latin(text)
    if found and encoding != tscii.NAME:
        raise OldEncodingError
    return found


def is_old_font(name: str) -> bool:
    return bool(_OLD_FONT.search(name))


def refuse_old_font(font: str, text: str) -> None:
    """Such a font draws Tamil on Latin letters. It may be left on spaces or converted text."""
    if re.search("[A-Za-z]{2}", text):
        raise UraiError(
            f"is typed in the pre-Unicode font {font}; convert it to Unicode first, "
            "or its Tamil would be read as Latin gibberish"
        )


def _is_utf_8(data: bytes) -> bool:
    """Pages that were converted to UTF-8 often still declare what they were before."""
    return data.decode(errors="ignore").encode() == data
