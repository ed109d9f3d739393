"""Where app.py, the pages and the assets are: inside the package, or beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent

SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent
ASSETS = SITE / "assets"
LASTING_URL = f"/assets-{max(file.stat().st_mtime_ns for file in ASSETS.rglob('*')):x}"
"""Where the assets are served for browsers to keep. It changes when any of them does."""


def pages() -> dict[str, Path]:
    """The scripts `pages/N_Name.py` in order, by name."""
    scripts = sorted((SITE / "pages").glob("[0-9]_*.py"))
    return {script.stem.partition("_")[2]: script for script in scripts}
