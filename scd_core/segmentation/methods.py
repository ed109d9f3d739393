"""The names of the methods, apart from their code so that listing them loads nothing."""

from collections.abc import Mapping

from scd_core.errors import UraiError

DEFAULT_SENTENCE_METHOD, DEFAULT_TOPIC_METHOD = "hybrid", "bayes"

SENTENCE_METHODS = {
    "hybrid": "Hybrid",
    "rules": "Rules and abbreviations",
    "hmm": "Hidden-event model",
    "factored": "Hidden-event, factored",
    "local": "Local classifier",
    "crf": "CRF",
    "rerank": "Best readings, re-ranked",
}
TOPIC_METHODS = {
    "bayes": "Bayesian sections",
    "utiyama": "Utiyama and Isahara",
    "hmm": "HMM over topics",
    "blocks": "TextTiling: blocks",
    "lsa": "TextTiling: blocks, LSA",
    "vocabulary": "TextTiling: vocabulary",
}


def check_method(method: str, methods: Mapping[str, str]) -> None:
    if method not in methods:
        raise UraiError(f"there is no method {method!r}; choose from {', '.join(methods)}")
