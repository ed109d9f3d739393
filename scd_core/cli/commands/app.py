"""`urai app`: start the app."""

from pathlib import Path

import click


@click.command("app")
@click.argument("project", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--port", type=click.IntRange(1, 65535), help="Default: 8501, or the next one free.")
@click.option("--no-browser", is_flag=True, help="Print the address instead of opening it.")
def command(project: Path | None, port: int | None, no_browser: bool) -> None:
    """Start the app, for this computer alone.

    PROJECT is a project file, which is created if need be. The default is the one opened last.
    """
    from scd_core.ui.launcher import launch

    launch(project, port, open_browser=not no_browser)
