"""Writing a Word file: runs, paragraphs, and the package around them."""

import re
from collections.abc import Iterable, Sequence
from itertools import starmap

import regex

from scd_core.formats.archive import zipped
from scd_core.formats.markup import escaped
from scd_core.formats.word import vocabulary as ours
from scd_core.formats.word.package import NAMESPACE
from scd_core.formats.word.vocabulary import style_id

HEADING, SUBHEADING = "heading 1", "heading 2"
_FOOTNOTE_TEXT = "footnote text"

_SHADED = '<w:shd w:val="clear" w:color="auto" w:fill="FDF1DC"/>'
_BOLD, _BROWN, _GREY = "<w:b/><w:bCs/>", '<w:color w:val="6B3A00"/>', '<w:color w:val="666666"/>'
_PLAIN = '<w:b w:val="0"/><w:bCs w:val="0"/>'
_RIGHT_TO_LEFT = regex.compile(r"\P{L}*+[\p{Hebrew}\p{Arabic}\p{Syriac}]")
_SCHEMAS = "http://schemas.openxmlformats.org"
_PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'


def _size(half_points: int) -> str:
    return f'<w:sz w:val="{half_points}"/><w:szCs w:val="{half_points}"/>'


def _outlined(level: int, before: int) -> str:
    spacing = f'<w:spacing w:before="{before}" w:after="80"/>'
    return f'<w:keepNext/>{spacing}<w:outlineLvl w:val="{level}"/>'


CHARACTER_STYLES = {
    ours.COMMENTARY: _BROWN + _SHADED,
    ours.SUGGESTION: _BROWN + '<w:u w:val="dash"/>' + _SHADED,
    ours.ACCEPTED: _BROWN + '<w:u w:val="dotted"/>' + _SHADED,
    ours.ID: _PLAIN + _GREY + _size(16),
    ours.STATUS: _PLAIN + _GREY + _size(16),
    ours.LEMMA: _BOLD,
    ours.FOOTNOTE_MARK: '<w:vertAlign w:val="superscript"/>',
}
_PARAGRAPH_STYLES = {
    HEADING: (_outlined(0, 320), _BOLD + _size(28)),
    SUBHEADING: (_outlined(1, 80), _BOLD + _size(24)),
    _FOOTNOTE_TEXT: ('<w:spacing w:after="20" w:line="240" w:lineRule="auto"/>', _size(18)),
    ours.DOCUMENT: (_outlined(0, 320), _BOLD + _size(24)),
    ours.POEM: ('<w:keepNext/><w:ind w:left="567"/>', _BOLD),
    ours.NOTICE: ("", _GREY + _size(18)),
    ours.TITLE: ('<w:spacing w:after="200"/>', _BOLD + _size(36)),
}


def run(text: str, style: str = "", formatting: str = "") -> str:
    """`formatting` is markup for the run's properties, such as `<w:i/><w:iCs/>`."""
    content = "".join(
        {"\t": "<w:tab/>", "\n": "<w:br/>"}.get(part)
        or f'<w:t xml:space="preserve">{escaped(part)}</w:t>'
        for part in re.split(r"([\t\n])", text)
        if part
    )
    direction = "<w:rtl/>" if is_right_to_left(text) else ""
    return f"<w:r>{run_properties(style, formatting + direction)}{content}</w:r>" if text else ""


def paragraph(
    runs: Iterable[str], style: str = "", ending: str = "", leftwards: bool = False
) -> str:
    """`ending` is the `run_properties` of the paragraph mark."""
    named = f'<w:pStyle w:val="{style_id(style)}"/>' * bool(style)
    properties = named + "<w:bidi/>" * leftwards + ending
    return f"<w:p>{f'<w:pPr>{properties}</w:pPr>' * bool(properties)}{''.join(runs)}</w:p>"


def footnote_mark(number: int) -> str:
    """For the footnote that is `number`th in the file, from 1."""
    return f'<w:r>{run_properties(ours.FOOTNOTE_MARK)}<w:footnoteReference w:id="{number}"/></w:r>'


def is_right_to_left(text: str) -> bool:
    return bool(_RIGHT_TO_LEFT.match(text))


def character_style(name: str, formatting: str, based_on: str = "") -> str:
    parent = f'<w:basedOn w:val="{based_on}"/>' * bool(based_on)
    return _style("character", name, f"{parent}<w:qFormat/><w:rPr>{formatting}</w:rPr>")


def word_file(paragraphs: Iterable[str], footnotes: Sequence[str] = ()) -> bytes:
    """Each footnote is the markup of its runs."""
    page = '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/></w:sectPr>'
    parts = {
        "document": f"<w:body>{''.join(paragraphs)}{page}</w:body>",
        "styles": _styles(),
        "footnotes": _footnotes(footnotes),
        "settings": '<w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr>'
        '<w:compat><w:compatSetting w:name="compatibilityMode" '
        'w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>',
    }
    files = {
        "[Content_Types].xml": _content_types(parts),
        "_rels/.rels": _relationships({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": _relationships({n: f"{n}.xml" for n in list(parts)[1:]}),
        **{
            f"word/{name}.xml": f'<w:{name} xmlns:w="{NAMESPACE}">{content}</w:{name}>'
            for name, content in parts.items()
        },
    }
    return zipped({name: (_PROLOG + content).encode() for name, content in files.items()})


def run_properties(style: str, formatting: str = "") -> str:
    content = f'<w:rStyle w:val="{style_id(style)}"/>' * bool(style) + formatting
    return content and f"<w:rPr>{content}</w:rPr>"


def _style(kind: str, name: str, content: str) -> str:
    custom = ' w:customStyle="1"' * name.startswith("Urai")
    default = ' w:default="1"' * (name == "Normal")
    head = f'<w:style w:type="{kind}"{default}{custom} w:styleId="{style_id(name)}">'
    return f'{head}<w:name w:val="{name}"/>{content}</w:style>'


def _styles() -> str:
    fonts = '<w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:cs="Nirmala UI"/>'
    spacing = '<w:spacing w:after="40" w:line="288" w:lineRule="auto"/>'
    styles = [
        f"<w:docDefaults><w:rPrDefault><w:rPr>{fonts}{_size(22)}</w:rPr></w:rPrDefault>"
        f"<w:pPrDefault><w:pPr>{spacing}</w:pPr></w:pPrDefault></w:docDefaults>",
        _style("paragraph", "Normal", "<w:qFormat/>"),
    ]
    lineage = '<w:basedOn w:val="Normal"/><w:next w:val="Normal"/><w:qFormat/>'
    for name, (layout, formatting) in _PARAGRAPH_STYLES.items():
        content = f"{lineage}<w:pPr>{layout}</w:pPr><w:rPr>{formatting}</w:rPr>"
        styles.append(_style("paragraph", name, content))
    return "".join([*styles, *starmap(character_style, CHARACTER_STYLES.items())])


def _footnotes(footnotes: Sequence[str]) -> str:
    rules = [
        f'<w:footnote w:type="{kind}" w:id="{n}"><w:p><w:r><w:{kind}/></w:r></w:p></w:footnote>'
        for n, kind in enumerate(("separator", "continuationSeparator"), -1)
    ]
    mark = f"<w:r>{run_properties(ours.FOOTNOTE_MARK)}<w:footnoteRef/></w:r>{run(' ')}"
    notes = [
        f'<w:footnote w:id="{number}">{paragraph([mark, runs], _FOOTNOTE_TEXT)}</w:footnote>'
        for number, runs in enumerate(footnotes, 1)
    ]
    return "".join(rules + notes)


def _content_types(parts: Iterable[str]) -> str:
    prefix = "application/vnd.openxmlformats"
    overrides = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{prefix}-officedocument.'
        f'wordprocessingml.{"document.main" if name == "document" else name}+xml"/>'
        for name in parts
    )
    return (
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{prefix}-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>'
    )


def _relationships(targets: dict[str, str]) -> str:
    entries = "".join(
        f'<Relationship Id="rId{number}" Target="{target}" '
        f'Type="{_SCHEMAS}/officeDocument/2006/relationships/{kind}"/>'
        for number, (kind, target) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{entries}</Relationships>'
