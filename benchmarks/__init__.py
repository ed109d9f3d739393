"""Measurements on real corpora. Each runs as `python -m benchmarks.NAME REFERENCE_FOLDER`."""
