"""Serve the app on the loopback address."""

import os
import runpy
import socket
import threading
import webbrowser
from pathlib import Path

import click
import uvicorn

from scd_core.errors import UraiError
from scd_core.project import library
from scd_core.ui.site import SITE

_ADDRESS = "127.0.0.1"
_USUAL_PORTS = range(8501, 8601)


def launch(path: Path | None, port: int | None, open_browser: bool) -> None:
    listener = _listen(port)
    project = _open(path)
    port = listener.getsockname()[1]
    # A Streamlit setting in the user's environment must not undo those in our config.toml.
    for name in [name for name in os.environ if name.startswith("STREAMLIT_")]:
        del os.environ[name]
    app = runpy.run_path(str(SITE / "app.py"))["app"]
    url = f"http://{_ADDRESS}:{port}"
    click.echo(f"Urai is at {url} (Ctrl+C stops it). {project}", err=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    try:
        uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:
        click.echo("Stopped. Your work is saved.", err=True)


def _open(path: Path | None) -> str:
    """A named project must open. If the last one does not, the app offers the others."""
    try:
        return f"Project: {library.choose(path or library.current()).path}"
    except UraiError as error:
        if path:
            raise
        return str(error)


def _listen(port: int | None) -> socket.socket:
    for candidate in [port] if port else _USUAL_PORTS:
        try:
            listener = socket.create_server((_ADDRESS, candidate))
        except OSError:
            continue
        # Or each small reply waits 40 ms for the acknowledgement of its header.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    raise UraiError(f"port {port or _USUAL_PORTS[0]} is not free; choose another with --port")
