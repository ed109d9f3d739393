"""Requests from an editor in the browser. They bypass Streamlit, so no edit waits for a rerun.

`POST /api/DESK/NAME` calls `ACTIONS[NAME](project, request)` of `scd_core.ui.DESK.actions`.
"""

import importlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from scd_core.errors import UraiError
from scd_core.project import Project, StaleError, library
from scd_core.project.review import inbox
from scd_core.project.review.evidence import Evidence
from scd_core.text.document import Document

Json = dict[str, Any]
Action = Callable[[Project, Json], Json]

_DESKS = ("review", "structure")


def place(project: Project, document_id: str) -> Json:
    """What each request carries, so that it reaches its own project whatever other tabs open."""
    return {"project": str(project.path), "document": document_id}


def text_of(document: Document, known_checksum: int | None) -> Json:
    """What assets/desk/text.js is made from; nothing, if the browser has it already."""
    checksum = inbox.checksum(document.text)
    if checksum == known_checksum:
        return {}
    units = Evidence.of(document).units
    edges = {"starts": units.starts.tolist(), "ends": units.ends.tolist()}
    return {"text": document.text, "checksum": checksum, **edges}


def save(project: Project, request: Json, apply: inbox.Apply, state: Action) -> Json:
    """Answer assets/desk/outbox.js, with the document's `state` if an edit has `reloads` set."""
    edits = request["edits"]
    with project.transaction():
        sender = request["document"], request["client"], request["revision"]
        answer = inbox.receive(project, *sender, edits, apply)._asdict()
        if any(edit.get("reloads") for edit in edits):
            answer["state"] = state(project, request | {"checksum": edits[-1]["checksum"]})
    return answer


async def _serve(request: Request) -> Response:
    return await run_in_threadpool(_answer, await request.body(), **request.path_params)


def _answer(body: bytes, desk: str, name: str) -> Response:
    actions = (
        importlib.import_module(f"scd_core.ui.{desk}.actions").ACTIONS if desk in _DESKS else {}
    )
    if name not in actions:
        return JSONResponse({"error": "there is no such action"}, 404)
    request = json.loads(body)
    try:
        return JSONResponse(actions[name](library.opened_before(Path(request["project"])), request))
    except UraiError as error:
        return JSONResponse({"error": str(error), "stale": isinstance(error, StaleError)}, 409)


ROUTE = Route("/api/{desk}/{name}", _serve, methods=["POST"])
