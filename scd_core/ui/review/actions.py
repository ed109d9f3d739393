"""What assets/review.js asks of the server. A request's `model` is the one on its screen."""

from scd_core.detectors.decoding import Detection
from scd_core.detectors.methods import ALL_METHODS, DEFAULT_METHOD, THOROUGH_METHOD
from scd_core.detectors.paper import SimilarityDetector
from scd_core.formats.cleaning import base_text
from scd_core.project import Project, learning, thorough
from scd_core.project.review import edits, explaining, finding
from scd_core.project.review.evidence import Evidence, doubts
from scd_core.project.review.inbox import checksum
from scd_core.project.shelves import Model
from scd_core.project.suggesting import Suggester
from scd_core.project.tables import brief
from scd_core.text.document import Document
from scd_core.text.spans import Span
from scd_core.ui import api, chart
from scd_core.ui.api import Json

_NO_VOICES: Json = {"area": None, "strips": []}
_KINDS = "kinds"
_USUAL_KINDS = ["gloss", "introduction", "general note", "quotation"]


def state(project: Project, request: Json) -> Json:
    """All that is stored. It needs no model, so the text is shown without waiting for one."""
    with project.database.transaction(writing=False):
        summary, document = project.summary(request["document"]), _document(project, request)
    return {
        **api.text_of(document, request.get("checksum")),
        "revision": summary.revision,
        "name": summary.name,
        "decisions": [*map(brief, document.decisions)],
        "suggestions": [*map(brief, document.suggestions)],
        "signs": [sign[:2] for sign in document.signs],
        "notes": document.notes,
        "poem": document.base,
        "kinds": project.settings.get(_KINDS, _USUAL_KINDS),
    }


def save(project: Project, request: Json) -> Json:
    answer = api.save(project, request, edits.apply, state)
    for edit in request["edits"]:
        kinds = project.settings.get(_KINDS, _USUAL_KINDS) if edit.get("kind") else None
        if kinds and edit["kind"] not in kinds:
            project.settings.set(_KINDS, [*kinds, edit["kind"]])
    if any(edit.get("teaches") for edit in request["edits"]):
        learning.learn_in_background(project)
    return answer


def suggest(project: Project, request: Json) -> Json:
    document, suggester = _document(project, request), _suggester(project, request)
    detection = Evidence.of(document).detect(document, suggester)
    answer: Json = {
        "checksum": checksum(document.text),
        "model": _described(project, suggester.model),
    }
    if detection is None:
        return answer
    return answer | {
        "suggestions": [*map(brief, detection.document.suggestions)],
        "doubts": doubts(detection),
        "notices": detection.notices,
    }


def curves(project: Project, request: Json) -> Json:
    """The chart; unless `whole`, only the part that corrections change."""
    document, detection = _document(project, request), _detection(project, request)
    evidence = Evidence.of(document)
    spec = chart.voices_spec(detection, evidence.units) if detection else _NO_VOICES
    if not request["whole"]:
        return spec
    # The paper's method compares words, so it has no curve for a text without spaces.
    paper = None if evidence.is_unspaced else _paper(project, request)
    return spec | chart.text_spec(document, paper, evidence.units)


def status(project: Project, request: Json) -> Json:
    thorough.catch_up(project)
    jobs = [project.jobs.get(name) for name in (learning.TRAINING, learning.SUGGESTING)]
    return {
        "revision": project.summary(request["document"]).revision,
        "project": project.revision,
        "models": [_described(project, model) for model in _offered(project)],
        "working": bool(learning.running(project)),
        "trouble": next((job.error for job in jobs if job and job.error), None),
    }


def links(project: Project, request: Json) -> Json:
    alignment = Evidence.of(_document(project, request)).alignment
    return {"links": alignment.links, "fit": alignment.fit}


def lemma(project: Project, request: Json) -> Json:
    return {"lemma": explaining.lemma(_shown(project, request), Span(*request["gloss"]))}


def why(project: Project, request: Json) -> Json:
    evidence = _detection(project, request), _paper(project, request)
    return {
        "reasons": explaining.why(project, _document(project, request), request["at"], *evidence)
    }


def find(project: Project, request: Json) -> Json:
    return {"found": finding.find(_document(project, request), request["query"], request["whole"])}


def reading(project: Project, request: Json) -> Json:
    return {"text": base_text(_shown(project, request))}


def _document(project: Project, request: Json) -> Document:
    return project.document(request["document"])


def _suggester(project: Project, request: Json) -> Suggester:
    """By number (0 is the known poem alone), or the other detector, or else the model in use."""
    if request.get("model") == 0:
        return Suggester.of(project, None)
    if request.get("model") == "other":
        return Suggester.of(project, next(reversed(_offered(project)), None))
    asked = [model for model in project.models.all() if model.number == request.get("model")]
    return Suggester.of(project, asked[0] if asked else project.models.in_use())


def _detection(project: Project, request: Json) -> Detection | None:
    document = _document(project, request)
    return Evidence.of(document).detect(document, _suggester(project, request))


def _shown(project: Project, request: Json) -> Document:
    detection = _detection(project, request)
    return detection.document if detection else _document(project, request)


def _offered(project: Project) -> list[Model]:
    """The model in use, and the newest of the other detector."""
    models = [project.models.in_use(), project.models.latest(learning.methods_offered(project)[1])]
    return [model for model in models if model]


def _paper(project: Project, request: Json) -> SimilarityDetector | None:
    """The detector whose similarity curve is drawn."""
    models = [_suggester(project, request).model, project.models.latest("hmm")]
    detectors = (project.models.load(model.number) for model in models if model)
    return next((found for found in detectors if isinstance(found, SimilarityDetector)), None)


def _described(project: Project, model: Model | None) -> Json:
    if model is None:
        return {"number": 0, "title": "The known poem", "paper": False}
    is_thorough = model.method == DEFAULT_METHOD and project.thorough_models.in_use()
    method = ALL_METHODS[THOROUGH_METHOD if is_thorough else model.method]
    return {
        "number": model.number,
        "title": method.title,
        "paper": method.is_the_papers,
        "reviewed": model.facts.get("reviewed"),
    }


ACTIONS: dict[str, api.Action] = {
    "open": state,
    **{action.__name__: action for action in (save, suggest, curves, status, links)},
    **{action.__name__: action for action in (lemma, why, find, reading)},
}
