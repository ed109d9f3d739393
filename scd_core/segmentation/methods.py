"""The names of the methods, apart from their code so that listing them loads nothing."""

from collections.abc import Mapping

from scd_core.errors import UraiError

DEFAULT_SENTENCE_METHOD, DEFAULT_TOPIC_METHOD = "hybrid", "bayes"

SENTENCE_METHODS = {
    "hybrid": "Classifier with hidden-event model",
    "rules": "Rules and abbreviations",
    "hmm": "Hidden-event language model",
    "factored": "Hidden-event model with word endings",
    "local": "Local classifier",
    "crf": "Conditional random field",
    "rerank": "Best readings, re-ranked",
}
TOPIC_METHODS = {
    "bayes": "Bayesian sections",
    "utiyama": "Utiyama and Isahara",
    "hmm": "Hidden Markov model of topics",
    "blocks": "TextTiling by block comparison",
    "lsa": "TextTiling with latent semantic analysis",
    "vocabulary": "TextTiling by vocabulary introduction",
}


def check_method(method: str, methods: Mapping[str, str]) -> None:
    if method not in methods:
        raise UraiError(f"there is no method {method!r}; choose from {', '.join(methods)}")
