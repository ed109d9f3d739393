"""JSON Lines: a document a line. `spans` is the commentary as shown; further keys lose nothing."""

import json
import unicodedata
import zlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import regex

from scd_core.errors import UraiError
from scd_core.formats import layer_keys
from scd_core.formats.glosses import joined
from scd_core.formats.layer_keys import checked_ranges, checked_starts
from scd_core.text.cuts import Cuts
from scd_core.text.document import Document
from scd_core.text.layers import WordSplit
from scd_core.text.letters import snap_to_letters
from scd_core.text.spans import Range

Record = dict[str, Any]
Notify = Callable[[str], None]

_INSIDE_WORD = regex.compile(r"(?<=\w)\w")
_KEYS = {"id", "title", "text", "spans", "base", "starts", "words", "layers"}


def to_record(document: Document) -> Record:
    record: Record = {"id": document.id}
    if document.title:
        record["title"] = document.title
    record["text"] = document.text
    if document.decisions or document.suggestions or not document.text:
        record["spans"] = [[span.start, span.end] for span in joined(document.commentary())]
    if document.base is not None:
        record["base"] = document.base
    if document.sentences:
        record["starts"] = list(document.sentences.starts())
    if document.word_splits:
        record["words"] = _words(document)
    record |= {key: value for key, value in document.metadata.items() if key not in _KEYS}
    if layers := layer_keys.dump(document):
        record["layers"] = {"checksum": _checksum(document.text), **layers}
    return record


def from_record(record: Any, notify: Notify = lambda notice: None) -> Document:
    """The plain keys win over `layers` wherever someone has changed them since."""
    document = _bare(record)
    layers = record.get("layers")
    if isinstance(layers, dict) and layers.get("checksum") == _checksum(document.text):
        document = layer_keys.load(document, layers)
    elif layers is not None:
        notify('the text was changed elsewhere, so what "layers" held was left out')
    document = _with_spans(document, record.get("spans"), notify)
    document = _with_starts(document, record.get("starts"))
    return _with_words(document, record.get("words"))


def write(documents: Iterable[Document]) -> bytes:
    records = (to_record(document) for document in documents)
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def read(text: str, stem: str, notify: Notify) -> list[Document]:
    """Also reads one JSON list of records, and records spread over several lines."""
    documents: list[Document] = []
    for line, record in _records(text):
        if isinstance(record, dict) and record.get("id") in (None, ""):
            record["id"] = f"{stem}-{len(documents) + 1}"
        notices: list[str] = []
        try:
            documents.append(from_record(record, notices.append))
        except UraiError as error:
            raise UraiError(f"line {line}: {error}") from None
        for notice in notices:
            notify(f"line {line}: {notice}")
    return documents


def _records(text: str) -> Iterable[tuple[int, Any]]:
    decoder, line, counted, reached = json.JSONDecoder(parse_float=_number), 1, 0, 0
    while True:
        while reached < len(text) and text[reached] in " \t\r\n\ufeff":
            reached += 1
        if reached == len(text):
            return
        line, counted = line + text.count("\n", counted, reached), reached
        try:
            value, reached = decoder.raw_decode(text, reached)
        except json.JSONDecodeError as error:
            raise UraiError(f"line {error.lineno}: not valid JSON ({error.msg})") from None
        except (RecursionError, ValueError):
            raise UraiError(f"line {line}: JSON nested too deeply, or a number too long") from None
        yield from ((line, record) for record in (value if isinstance(value, list) else [value]))


def _number(written: str) -> float:
    """Data frames write the offset 5 as 5.0."""
    return int(written[:-2]) if written.endswith(".0") else float(written)


def _bare(record: Any) -> Document:
    if not isinstance(record, dict):
        raise UraiError('expected an object such as {"id": "1", "text": "…"}')
    for key in record.keys() - _KEYS:
        if key.strip().lower() in _KEYS - record.keys():
            raise UraiError(f'the key "{key}" should be "{key.strip().lower()}"')
    if record.get("text") is None:
        raise UraiError('the key "text" is missing')
    for key in ("text", "title", "base"):
        if not isinstance(record.get(key), str | None):
            raise UraiError(f'"{key}" must be a string')
    if not isinstance(record.get("id"), str | int):
        raise UraiError('"id" must be a string or a whole number')
    metadata = {key: value for key, value in record.items() if key not in _KEYS}
    title = record.get("title") or ""
    document = Document(str(record["id"]), record["text"], title, record.get("base"))
    try:
        f"{document.id}{document.text}{title}{document.base}".encode()
    except UnicodeEncodeError:
        raise UraiError("a string holds half of a character (a lone surrogate)") from None
    return replace(document, metadata=metadata) if metadata else document


def _with_spans(document: Document, spans: Any, notify: Notify) -> Document:
    if spans is None:
        return document.unlabelled()
    ranges = checked_ranges("spans", spans, len(document.text))
    shown = {(span.start, span.end): span for span in joined(document.commentary())}
    if (document.decisions or document.suggestions) and list(shown) == ranges:
        return document
    composed = unicodedata.normalize("NFC", document.text)
    if composed != document.text and _fit(ranges, composed) and not _fit(ranges, document.text):
        raise UraiError('"spans" fits the text only with composed letters; save the text as NFC')
    if cut := sum(snap_to_letters(document.text, *span) != span for span in ranges):
        notify(f"{cut} of the spans cut a letter from its marks, and now take in the whole letter")
    labelled = document.unlabelled().labelled(ranges)
    unchanged: set[Range] = shown.keys() & set(ranges)
    if not unchanged:
        return labelled
    by = labelled.decisions[0].by
    return labelled.decide(shown[span]._replace(by=by, probability=None) for span in unchanged)


def _fit(ranges: list[Range], text: str) -> bool:
    """None of them begins or ends inside a word."""
    edges = (edge for extent in ranges for edge in extent)
    return all(edge <= len(text) and not _INSIDE_WORD.match(text, edge) for edge in edges)


def _with_starts(document: Document, starts: Any) -> Document:
    """They are sentence starts, unless the record has topics alone."""
    if starts is None:
        return document
    starts = checked_starts("starts", starts, len(document.text))
    if any(cuts and cuts.starts() == starts for cuts in (document.sentences, document.topics)):
        return document
    cuts = Cuts.decided(starts, len(document.text))
    if document.topics and not document.sentences:
        return replace(document, topics=cuts)
    return replace(document, sentences=cuts)


def _with_words(document: Document, words: Any) -> Document:
    if words is None or words == _words(document):
        return document
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise UraiError('"words" must be a list of strings')
    return replace(document, word_splits=(WordSplit(0, len(document.text), tuple(words)),))


def _words(document: Document) -> list[str]:
    return [word for split in document.word_splits for word in split.words]


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"
