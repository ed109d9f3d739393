"""Reading and writing: the real samples, TEI validity, and time against size."""

import io
import re
import zipfile
from dataclasses import replace
from itertools import cycle

import docx
from lxml import etree

from benchmarks import harness
from benchmarks.harness import cpu_timed
from scd_core.formats import Convention, Options, Split, export, read_documents, reading, write
from scd_core.formats.glosses import gloss_text, glosses, passage
from scd_core.formats.targets import TARGETS
from scd_core.formats.word.package import W
from scd_core.text.cuts import Cuts
from scd_core.text.document import Document
from scd_core.text.editing import edit_text
from scd_core.text.spans import By
from scd_core.text.tokens import words

SIZES = (100_000, 1_000_000)
AS_PROPOSED = Options("tscii", proposed_convention=True, proposed_split=True)
READ_BACK = {"brackets": Options(convention=Convention("[]"))}
READ_BACK |= dict.fromkeys(("jsonl", "tei", "docx", "html", "csv", "xlsx"), Options())


def read(name, data, options):
    batch = reading.Batch(options.encoding)
    batch.add(name, data)
    return reading.read(batch, options)


def samples(reference):
    harness.print_header("File", "Seconds", "Proposed", "Documents", "Glosses", "Letters missing")
    for path in sorted((reference / "samples").iterdir()):
        data, options = path.read_bytes(), AS_PROPOSED
        result, seconds = cpu_timed(read, path.name, data, options)
        if result.errors:
            harness.print_row(path.name, "", "refused", "", "", "")
            continue
        parsed = result.files[0][0]
        choice = [
            parsed.likely_convention and parsed.likely_convention.marking,
            parsed.likely_split,
        ]
        found = sum(len(document.commentary()) for document in result.documents)
        missing = letters_missing(path, "".join(document.text for document in result.documents))
        cells = ", ".join(filter(None, choice)), len(result.documents), found, missing
        harness.print_row(path.name, f"{seconds:.2f}", *cells)


def letters_missing(path, text):
    """Letters of the file's text, taken by other means, that the import lacks in that order."""
    if path.suffix == ".docx":
        body = etree.fromstring(zipfile.ZipFile(path).read("word/document.xml"))
        wanted = "".join(element.text or "" for element in body.iter(f"{W}t"))
    elif path.suffix == ".xml":
        parser = etree.XMLParser(resolve_entities=False, recover=True, remove_comments=True)
        root = etree.fromstring(re.sub(rb"&(?:mdash|dagger);", b"", path.read_bytes()), parser)
        etree.strip_elements(root, "{*}rdg", "{*}del", "{*}note", "{*}teiHeader", with_tail=False)
        wanted = "".join("".join(part.itertext()) for part in root.iter("{*}text"))
    elif path.suffix == ".html":
        wanted = etree.HTML(path.read_text("utf-8-sig")).xpath("string(//body)")
    elif "tscii" in path.name and "unicode" not in path.name:
        return "-"
    else:
        wanted = path.read_text("utf-8")
    rest = iter(text)
    return sum(letter not in rest for letter in wanted if letter.isalnum())


def beside_python_docx(reference):
    path = reference / "samples" / "kuruntokai_edition.docx"

    def peer():
        return [(r.text, r.bold, r.italic) for p in docx.Document(path).paragraphs for r in p.runs]

    ours = min(cpu_timed(read_documents, [path])[1] for _ in range(3))
    theirs = min(cpu_timed(peer)[1] for _ in range(3))
    print(f"\n{path.name}: {ours:.2f} s; python-docx, runs with bold and italics: {theirs:.2f} s")


def printed_kural(reference):
    options = Options(convention=Convention("dashes"), split=Split.NUMBER)
    found = read_documents([reference / "samples" / "project_madurai_kural_1.html"], options)
    gold = {d.id: d for d in read_documents(sorted((reference / "corpora/kural").glob("*.jsonl")))}

    def lemmata(document):
        return [
            words(passage(document, *g.lemma)).forms for g in glosses(document) if not g.span.kind
        ]

    pairs = [(d, gold.get(f"kural-{d.id.partition('-')[2]:0>4}")) for d in found]
    agree = [lemmata(ours) == lemmata(theirs) for ours, theirs in pairs if theirs]
    whole = sum(document.is_reviewed for document in found)
    print(f"Printed Kural: {whole} verses wholly labelled; ", end="")
    print(f"the lemmata of {sum(agree)} of {len(agree)} are those of corpora/kural")


def validity(reference):
    schema = etree.RelaxNG(etree.parse(reference / "tei" / "tei_all.rng"))
    harness.print_header("TEI", "Valid")
    paths = sorted((reference / "samples").glob("*"))
    options = replace(AS_PROPOSED, notes=("notes", "footnotes"))
    results = [read(path.name, path.read_bytes(), options) for path in paths]
    documents = [varied(d) for result in results for d in result.documents[:12]] + [
        Document("e", "")
    ]
    for to in ("tei", "tei-notes", "tei-poem"):
        harness.print_row(f"--to {to}, from every sample", verdict(schema, write(documents, to)))
    harness.print_row("--to tei, no documents", verdict(schema, write([], "tei")))
    example = reference / "tei" / "example.xml"
    for path in [*(path for path in paths if path.suffix == ".xml"), example]:
        data = path.read_bytes()
        if verdict(schema, data) == "yes":
            marked = written_back(data, list(map(varied, read_documents([path]))))
            harness.print_row(f"--to source, {path.name}", verdict(schema, marked))


def varied(document):
    """With suggestions, a remark and sentence starts that cut across whatever is there."""
    starts = words(document.text).starts.tolist()
    ranges = list(zip(starts[2::7], starts[5::7], strict=False))
    guesses = document.unlabelled().labelled(ranges, By.MODEL).decisions
    guesses = tuple(span._replace(probability=0.00001, remark="a <remark>") for span in guesses)
    return replace(document, suggestions=guesses, sentences=Cuts(suggested=tuple(starts[4::9])))


def verdict(schema, data):
    root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, recover=True))
    return "yes" if schema.validate(root) else f"NO: {schema.error_log[0].message}"


def written_back(data, documents):
    return export(documents, "source", sources=lambda digest: data).data


def writing_back(reference):
    harness.print_header("Back into", "Spans", "Seconds", "Read back the same")
    for path in sorted((reference / "samples").glob("*.[dx][om][cl]*")):
        if not (found := read(path.name, path.read_bytes(), Options()).documents):
            continue
        tokens = words(found[0].text, found[0].signs)
        ranges = zip(tokens.starts[2::9].tolist(), tokens.ends[5::9].tolist(), strict=False)
        document = found[0].labelled(ranges, By.EDITOR)
        document = edit_text(document, *document.commentary()[3][:1] * 2, "typo")
        data, seconds = cpu_timed(written_back, path.read_bytes(), [document])
        (again,) = read(path.name, data, Options()).documents
        same = again.text == document.text and said(again) == said(document)
        harness.print_row(
            path.name, len(document.commentary()), f"{seconds:.2f}", "yes" if same else "NO"
        )


def said(document):
    return [gloss_text(document, gloss) for gloss in glosses(document)]


def corpus_of(documents, size, as_one):
    chosen, count = [], 0
    for number, document in enumerate(cycle(documents)):
        chosen.append(replace(document, id=str(number)))
        if (count := count + len(document.text.split())) >= size:
            break
    if not as_one:
        return chosen
    text, ranges = io.StringIO(), []
    for document in chosen:
        ranges += [(text.tell() + a, text.tell() + b) for a, b, *_ in document.commentary()]
        text.write(document.text + "\n")
    return [Document("all", text.getvalue()).labelled(ranges)]


def timings(documents):
    seconds = {}
    for to, target in TARGETS.items():
        if to == "source" or (to.endswith("poem") and to != "poem"):
            continue
        data, seconds[f"write {to}"] = cpu_timed(write, documents, to)
        if to in READ_BACK:
            result, seconds[f"read {to}"] = cpu_timed(
                read, f"a{target.suffix}", data, READ_BACK[to]
            )
            assert result.documents, result.errors
        if to in ("tei", "docx"):
            inverted = [
                d.labelled(s[:2] for s in d.voices() if not s.voice) for d in result.documents
            ]
            seconds[f"write back {to}"] = cpu_timed(written_back, data, inverted)[1]
    return seconds


def scaling(reference, sizes):
    documents = read_documents([reference / "corpora" / "kural-printed" / "train.jsonl"])
    timings(documents[:5])
    for as_one in (False, True):
        small, large = (timings(corpus_of(documents, size, as_one)) for size in sizes)
        shape = "One document" if as_one else "Many documents"
        harness.print_header(shape, *(f"{size:,} words, s" for size in sizes), "Ratio")
        for job in small:
            harness.print_row(
                job, f"{small[job]:.2f}", f"{large[job]:.2f}", f"{large[job] / small[job]:.1f}"
            )


def main():
    parts = {
        "samples": (samples, beside_python_docx, printed_kural, writing_back),
        "validity": (validity,),
        "scaling": (lambda reference: scaling(reference, arguments.sizes),),
    }
    parser = harness.parser(__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--sizes", type=int, nargs=2, default=SIZES)
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        for part in parts[name]:
            part(arguments.reference)


if __name__ == "__main__":
    main()
