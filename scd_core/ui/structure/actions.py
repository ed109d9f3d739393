"""What assets/structure.js asks of the server."""

from scd_core.project import Project, structure
from scd_core.text.cuts import Cuts
from scd_core.ui import api
from scd_core.ui.api import Json


def state(project: Project, request: Json) -> Json:
    with project.database.transaction(writing=False):
        name = request["document"]
        summary, document = project.summary(name), project.document(name)
    return {
        **api.text_of(document, request.get("checksum")),
        "revision": summary.revision,
        "name": summary.name,
        "signs": [sign[:2] for sign in document.signs],
        "commentary": [span[:2] for span in document.commentary()],
        "sentences": _plain(document.sentences),
        "topics": _plain(document.topics),
    }


def _plain(cuts: Cuts) -> Json:
    return {"made": cuts.made, "settled": cuts.settled, "suggested": cuts.suggested}


def save(project: Project, request: Json) -> Json:
    return api.save(project, request, structure.apply, state)


ACTIONS: dict[str, api.Action] = {"open": state, "save": save}
