"""What the web server does beside Streamlit: it keeps others out, and serves our own files."""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.responses import FileResponse, PlainTextResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import net_util

from scd_core.ui import api, warming
from scd_core.ui.site import ASSETS, LASTING_URL

_OWN_HOSTS = ("127.0.0.1", "localhost")
# The browser itself then refuses any request to another host, whatever a page comes to hold.
_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:;"
    " form-action 'self'; frame-ancestors 'self'"
)


def routes() -> list[BaseRoute]:
    plotly = str(files("plotly") / "package_data" / "plotly.min.js")
    return [
        api.ROUTE,
        Route(f"{LASTING_URL}/plotly.min.js", lambda request: FileResponse(plotly)),
        Mount(LASTING_URL, StaticFiles(directory=ASSETS)),
        # The theme in config.toml needs a fixed address for its fonts.
        Mount("/assets/fonts", StaticFiles(directory=ASSETS / "fonts")),
    ]


def guards() -> list[Middleware]:
    # Streamlit would ask a web service for this machine's address, to compare it with an Origin.
    vars(net_util).update(get_external_ip=lambda: None, get_internal_ip=lambda: None)
    return [Middleware(_OwnPagesOnly), Middleware(_uncompressed)]


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # Saving an edit gives up the interpreter at each SQL statement, and at the default of 5 ms
    # would wait that long for every one while a model trains.
    sys.setswitchinterval(0.0005)
    # Documents are millions of small tuples without cycles; looking them over often stalls edits.
    gc.set_threshold(100_000, 20, 50)
    warming.start()
    yield


def _uncompressed(app: ASGIApp) -> ASGIApp:
    """On the loopback, compressing takes longer than sending."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            del MutableHeaders(scope=scope)["Accept-Encoding"]
        await app(scope, receive, send)

    return serve


class _OwnPagesOnly:
    """Refuses a foreign Host, as in DNS rebinding, and any Origin but the app's own."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY
                headers["Referrer-Policy"] = "same-origin"
                if scope["path"].startswith(LASTING_URL):
                    headers["Cache-Control"] = "max-age=31536000, immutable"
                    # Windows' registry may call these plain text, which browsers will not run.
                    if scope["path"].endswith(".js"):
                        headers["Content-Type"] = "text/javascript; charset=utf-8"
            await send(message)

        if scope["type"] == "lifespan" or _is_own(Headers(scope=scope)):
            await self._app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse("Urai answers only its own pages.", 403)(scope, receive, send)


def _is_own(headers: Headers) -> bool:
    host = headers.get("host", "")
    own_origin = f"http://{host}"
    return host.partition(":")[0] in _OWN_HOSTS and headers.get("origin", own_origin) == own_origin
