"""The formats that Urai writes. Importing this module is cheap."""

from typing import NamedTuple


class Target(NamedTuple):
    title: str
    suffix: str


TARGETS = {
    "base": Target("Cleaned base text", ".txt"),
    "commentary": Target("Commentary alone", ".txt"),
    "brackets": Target("Text with the commentary in brackets", ".txt"),
    "poem": Target("The known poem with numbered glosses", ".txt"),
    "docx": Target("Word, commentary in its own style", ".docx"),
    "docx-notes": Target("Word, footnotes to the cleaned text", ".docx"),
    "docx-poem": Target("Word, footnotes to the known poem", ".docx"),
    "tei": Target("TEI, commentary inline", ".xml"),
    "tei-notes": Target("TEI, notes to the cleaned text", ".xml"),
    "tei-poem": Target("TEI, notes to the known poem", ".xml"),
    "html": Target("Web page, commentary inline", ".html"),
    "html-notes": Target("Web page, notes to the cleaned text", ".html"),
    "html-poem": Target("Web page, notes to the known poem", ".html"),
    "xlsx": Target("Lemma and gloss table, Excel", ".xlsx"),
    "csv": Target("Lemma and gloss table, CSV", ".csv"),
    "table": Target("A row for each word, CSV", ".csv"),
    "source": Target("Back into the original Word or TEI file", ".zip"),
    "jsonl": Target("JSON Lines, with every layer", ".jsonl"),
}
