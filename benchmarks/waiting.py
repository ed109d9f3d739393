"""How long each feature takes from Python, from the command line and in the app."""

from dataclasses import replace

from benchmarks import harness, waiting_in_the_app, waiting_without_the_app
from benchmarks.accuracy import Corpora, unlabelled, without_poems
from benchmarks.detector_speed import cut, long_text
from scd_core.detectors.methods import detect, train
from scd_core.formats.cleaning import base_text


def made_up(documents, model):
    """With what the model finds as their labels, and their base text as their known poem."""
    found = (each.document for each in detect(unlabelled(documents), model))
    return [
        replace(each.labelled(span[:2] for span in each.commentary()), base=base_text(each))
        for each in found
    ]


def main():
    arguments = harness.parser(__doc__)
    arguments.add_argument("--only", choices=["features", "pages"])
    arguments.add_argument("--feature", action="append", help="of Python and the command line")
    options = arguments.parse_args()
    corpora = Corpora(options.reference)
    lessons, small = (without_poems(corpora.read("kural", part)) for part in ("train", "test"))
    model, stream = train(lessons), long_text(lessons + small)
    texts = {
        "6,000 words": small,
        "One of 200,000 words": cut(stream, 200_000)[:1],
        "10,000 documents, 1,000,000 words": cut(stream, 100),
    }
    if options.only != "pages":
        inputs = {name: made_up(each, model) for name, each in texts.items()}
        waiting_without_the_app.report(inputs, model, options.feature)
    if options.only != "features":
        waiting_in_the_app.report(texts, lessons)


if __name__ == "__main__":
    main()
