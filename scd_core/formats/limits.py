"""The largest inputs that Urai reads."""

from scd_core.errors import UraiError

MEGABYTE = 1_000_000
FILE_BYTES = 200 * MEGABYTE
UNPACKED_BYTES = 500 * MEGABYTE
FILES_IN_ZIP = 50_000
ZIPS_IN_ZIPS = 3
NESTING = 250


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise UraiError(f"larger than the limit of {FILE_BYTES // MEGABYTE} MB; divide the file")


def check_nesting(depth: int) -> None:
    if depth > NESTING:
        raise UraiError(f"its elements are nested deeper than the limit of {NESTING}")
