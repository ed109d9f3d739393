"""From documents to files."""

import csv
import io
from collections.abc import Sequence

from scd_core.detectors.decoding import Detection
from scd_core.formats import jsonl
from scd_core.formats.separating import base_text, gloss_text, glosses
from scd_core.text import tokens
from scd_core.text.document import Document


def write(
    documents: Sequence[Document], to: str, detections: Sequence[Detection] | None = None
) -> bytes:
    if to == "jsonl":
        return jsonl.write(documents)
    if to == "base":
        return ("\n\n".join(map(base_text, documents)) + "\n").encode()
    if to == "commentary":
        texts = ("\n".join(gloss_text(d, g) for g in glosses(d)) for d in documents)
        return ("\n\n".join(texts) + "\n").encode()
    out = io.StringIO()
    table = csv.writer(out)
    table.writerow(["id", "start", "end", "word", "probability"])
    for index, document in enumerate(documents):
        words = tokens.words(document.text, document.signs)
        sure = (
            detections[index].probability_of(words)
            if detections
            else words.voices(document.voices())
        )
        for row in zip(words.starts, words.ends, words.forms, sure.round(4), strict=True):
            table.writerow([document.id, *row])
    return out.getvalue().encode()
