"""Users' text made safe for TEI, Word and HTML."""

import re
from collections.abc import Callable
from functools import partial

# XML cannot hold control characters, so they travel as Unicode's pictures of them, such as ␌.
_PICTURES = {chr(code): chr(0x2400 + code) for code in range(0x20) if chr(code) not in "\t\n\r"}
_NO_CHARACTERS = {"\ufffe": "\ufffd", "\uffff": "\ufffd"}
_ENTITIES = {"\r": "&#13;", "&": "&amp;", "<": "&lt;", ">": "&gt;"}
_IN_QUOTES = {'"': "&quot;", "\n": "&#10;", "\t": "&#9;"}


def _replacing(table: dict[str, str]) -> Callable[[str], str]:
    """Far quicker than `str.translate` on Tamil, where few characters change."""
    return partial(re.compile(f"[{''.join(table)}]").sub, lambda match: table[match[0]])


pictured = _replacing(_PICTURES | _NO_CHARACTERS)
restored = _replacing({picture: control for control, picture in _PICTURES.items()})
escaped = _replacing(_PICTURES | _NO_CHARACTERS | _ENTITIES)
_quoted = _replacing(_PICTURES | _NO_CHARACTERS | _ENTITIES | _IN_QUOTES)


def element(tag: str, content: str = "", **attributes: object) -> str:
    """`content` is markup. `xml_id` is written xml:id and `class_` class; empty values are not."""
    written = "".join(
        f' {name.rstrip("_").replace("xml_", "xml:").replace("_", "-")}="{_quoted(str(value))}"'
        for name, value in attributes.items()
        if value not in (None, "")
    )
    return f"<{tag}{written}>{content}</{tag}>"
