"""Each stated limit, and input that only looks small, tried with little memory and processor time.

The system enforces both caps, so a command that goes past one is killed or fails to allocate.
"""

import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from openpyxl import Workbook

from scd_core.detectors import model_file
from scd_core.formats import limits, write
from scd_core.formats.archive import zipped
from scd_core.text.document import Document

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

ROOT = Path(__file__).parents[1]
MEGABYTES, SECONDS = 400, 20
CAPPED = f"""
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, ({MEGABYTES} << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, ({SECONDS},) * 2)
from scd_core.cli.main import main
main(sys.argv[1:])
"""
DEEP = 100_000


def urai(*arguments):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", CAPPED, *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


def assert_refused(result, cause):
    assert result.returncode == 2, result.stderr
    [line] = result.stderr.splitlines()
    assert cause in line


def swelling(name, size):
    """A zip whose one file really unpacks to this size."""
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(name, "w") as member,
    ):
        for _ in range(size // limits.MEGABYTE + 1):
            member.write(b"a" * limits.MEGABYTE)
    return packed.getvalue()


def claiming(packed, size):
    """With its last file said to have another size."""
    at = packed.rindex(b"PK\x01\x02") + 24
    return packed[:at] + size.to_bytes(4, "little") + packed[at + 4 :]


def nested_zips():
    packed = b"a"
    for _ in range(limits.ZIPS_IN_ZIPS + 1):
        packed = zipped({"a.zip": packed})
    return packed


def deep_word_file():
    with zipfile.ZipFile(io.BytesIO(write([Document("a", "text")], "docx"))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    deep = b"<w:body>" + b"<w:sdt>" * DEEP + b"</w:sdt>" * DEEP
    return zipped(
        parts | {"word/document.xml": parts["word/document.xml"].replace(b"<w:body>", deep)}
    )


def tei(body, entities=""):
    return f"<!DOCTYPE TEI [{entities}]><TEI><text><body>{body}</body></text></TEI>".encode()


def multiplying_entities():
    steps = (f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return tei("<p>&e10;</p>", '<!ENTITY e0 "word ">' + "".join(steps))


def sheet_with_a_far_cell():
    book, saved = Workbook(), io.BytesIO()
    book.active.append(["text"])
    book.active.append(["near"])
    book.active["XFD1048576"].number_format = "0.0"
    book.save(saved)
    return saved.getvalue()


REFUSED = {
    "swelling.zip": (lambda: swelling("a.txt", limits.UNPACKED_BYTES), "limit of 500 MB"),
    "swelling.docx": (lambda: claiming(zipped({"a.xml": b"a"}), 10**9), "limit of 500 MB"),
    "long member.zip": (lambda: swelling("a.txt", 2 * limits.FILE_BYTES), "limit of 200 MB"),
    "understated.zip": (lambda: claiming(swelling("a.txt", limits.UNPACKED_BYTES), 9), "damaged"),
    "crowded.zip": (
        lambda: zipped(dict.fromkeys(map(str, range(limits.FILES_IN_ZIP + 1)), b"")),
        "limit of 50,000 files",
    ),
    "nested.zip": (nested_zips, "limit of 3"),
    "deep.docx": (deep_word_file, "limit of 250"),
    "deep.xml": (lambda: tei("<hi>" * DEEP + "</hi>" * DEEP), "limit of 250"),
    "deep.jsonl": (lambda: b"[" * DEEP, "nested too deeply"),
    "entities.xml": (multiplying_entities, "amplification"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_past_a_limit_is_refused(name, tmp_path):
    make, cause = REFUSED[name]
    (tmp_path / name).write_bytes(make())
    assert_refused(urai("convert", tmp_path / name), cause)


def test_a_file_too_long_or_without_end_is_refused(tmp_path):
    with (tmp_path / "long.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    for path in (tmp_path / "long.txt", "/dev/zero"):
        assert_refused(urai("convert", path), "limit of 200 MB")


READ = {
    "deep.html": lambda: b"<font color=red>" * DEEP + b"near",
    "far.xlsx": sheet_with_a_far_cell,
    "open brackets.txt": lambda: b"near" + b"[(" * DEEP,
    "one word.txt": lambda: b"near" + b"a" * 10 * DEEP,
    "spaces.txt": lambda: b"near" + b" " * 10 * DEEP + b"a",
    "empty lines.txt": lambda: b"near" + b"\n" * DEEP + b"a",
    "dashes.txt": lambda: b"near" + b" - a" * DEEP,
    "marks.txt": lambda: b"near" + "\u0301".encode() * DEEP,
}


@pytest.mark.parametrize("name", READ)
def test_an_odd_file_within_the_limits_is_read(name, tmp_path):
    (tmp_path / name).write_bytes(READ[name]())
    result = urai("convert", tmp_path / name, "--as-proposed")
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout.splitlines()[0])["text"].startswith("near")


def model_with(array):
    index = {"format": model_file.FORMAT, "version": model_file.VERSION, "method": "word"}
    parts = {"shares": {"$array": "0.npy"}}
    texts = {"model.json": json.dumps(index).encode(), "parts.json": json.dumps(parts).encode()}
    return zipped(texts | {"0.npy": array})


def test_a_model_that_claims_too_much_is_refused(tmp_path):
    header = io.BytesIO()
    shape = {"descr": "<f8", "fortran_order": False, "shape": (10**12,)}
    np.lib.format.write_array_header_1_0(header, shape)
    (tmp_path / "text.txt").write_text("text")
    for content, cause in (
        (model_with(header.getvalue()), "is damaged"),
        (claiming(model_with(b""), 2**32 - 2), "over 2 GB"),
    ):
        (tmp_path / "model").write_bytes(content)
        assert_refused(urai("detect", tmp_path / "text.txt", "--model", tmp_path / "model"), cause)


def test_running_out_of_memory_gives_one_line(tmp_path):
    (tmp_path / "long.txt").write_bytes(b"word " * (limits.FILE_BYTES // 5))
    assert_refused(urai("convert", tmp_path / "long.txt"), "not enough memory")
