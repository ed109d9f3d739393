"""What each group of the default detector's features is worth, by cross-validation."""

from dataclasses import replace

import numpy as np

from benchmarks import harness
from benchmarks.accuracy import Corpora, without_poems
from benchmarks.harness import splits
from scd_core.detectors.hybrid import HybridDetector, states
from scd_core.detectors.hybrid.evidence import GROUPS, Evidence
from scd_core.detectors.hybrid.lessons import in_folds, passages_of
from scd_core.detectors.hybrid.metre import Metre
from scd_core.detectors.hybrid.passage import Manner, folds_of, voices_of
from scd_core.detectors.hybrid.reader import damping, epochs_for
from scd_core.detectors.hybrid.spelling import Spelling
from scd_core.detectors.paper import PaperSettings
from scd_core.detectors.protocol import Lattice
from scd_core.morphology.stemming import lemmas_and_tags
from scd_core.scd.corpus import Corpus
from scd_core.scd.held_out import held_out_matches
from scd_core.sequence.features import hashed
from scd_core.sequence.tagger import Tagger

NAMES = ("kural", "tiruvaymoli", "cities-us")
FOLDS = 4
ALL = (*(group for group in GROUPS if group != "poem"), "metre")


def similarity(taught, held_out, passages):
    """The paper's curve over both sets of documents; no word is compared with its own fold."""
    settings = PaperSettings()
    corpus = Corpus.read(taught + held_out, settings.keys)
    folds = np.full(len(corpus.words), -1)
    own = folds_of(passages)
    folds[: len(own)] = own
    matches = held_out_matches(corpus, settings.window, folds, np.arange(len(folds)), folds >= 0)
    return np.split(matches.similarity, [len(own)])


def with_column(features, values=None, codes=None):
    if values is not None:
        return replace(features, values=np.column_stack([features.values, values]))
    return replace(features, codes=np.column_stack([features.codes, codes]))


def errors(taught, held_out, groups, extra):
    learn, test = (in_folds(passages_of(documents, Manner())) for documents in (taught, held_out))
    known, new = (Spelling.of(passages, Manner()) for passages in (learn, test))
    evidence = Evidence.count(known, groups)
    features = [evidence.features(known, training=True), evidence.features(new)]
    if extra == "similarity":
        features = list(map(with_column, features, similarity(taught, held_out, learn)))
    elif extra == "morphology":
        for index, passages in enumerate((learn, test)):
            forms = [form for passage in passages for form in passage.forms]
            for column in zip(*lemmas_and_tags(forms), strict=True):
                features[index] = with_column(features[index], codes=hashed(column))
    allowed = states.allowed_states(voices_of(learn), features[0].bounds)
    # The detector's altered copies show it each lesson about 2.6 times an epoch.
    epochs = 2.6 * epochs_for(2.6 * len(features[0]))
    recipe = replace(HybridDetector.recipe, epochs=epochs, least_count=6)
    tagger = Tagger.fit(features[0], allowed, "crf", recipe, chain=states.CHAIN)
    scores, sizes = (
        np.split(each, new.bounds[1:-1]) for each in (tagger.scores(features[1]), new.sizes)
    )
    metre = Metre.of(learn, known.sizes) if "metre" in groups else None
    lattices = (
        Lattice(
            None,
            damping(len(known.sizes)) * own,
            states.CHAIN,
            states.VOICES,
            base_length=metre and metre.total(size),
        )
        for own, size in zip(scores, sizes, strict=True)
    )
    gloss = np.concatenate([lattice.probability for lattice in lattices])
    return (gloss > 0.5) != voices_of(test)


def cross_validated(documents, groups, extra=None):
    wrong = [
        errors([documents[i] for i in learn], [documents[i] for i in test], groups, extra)
        for learn, test in splits([len(document.text) for document in documents], FOLDS)
    ]
    return f"{100 * np.concatenate(wrong).mean():.1f}"


def main():
    corpora = Corpora(harness.parser(__doc__).parse_args().reference)
    texts = [without_poems(corpora.read(name, "train")) for name in NAMES]
    rows = {"All": (ALL, None)}
    rows |= {f"Without {group}": (set(ALL) - {group}, None) for group in ALL}
    rows["With the paper's similarity"] = (ALL, "similarity")
    rows["With stems and endings"] = (ALL, "morphology")
    harness.print_header("Evidence", *(f"`{name}`" for name in NAMES))
    for title, (groups, extra) in rows.items():
        harness.print_row(title, *(cross_validated(each, groups, extra) for each in texts))


if __name__ == "__main__":
    main()
