"""The settings of the paper's methods, as options of the commands that train."""

from collections.abc import Callable, Iterable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

from scd_core.detectors.methods import ALL_METHODS
from scd_core.errors import UraiError

Command = TypeVar("Command", bound=Callable[..., Any])


def _numbers(text: str) -> list[float]:
    return [float(number) for number in text.replace(",", " ").split()]


_MATRIX_OPTIONS = [
    click.option("--window", type=int, help="Paper: words in a window, an odd number.  [5]"),
    click.option(
        "--keep-case",
        "lower_case",
        flag_value=False,
        default=None,
        help="Paper: tell capitals from small letters.",
    ),
    click.option(
        "--stemmer", type=str.lower, metavar="LANGUAGE", help="Paper: stem, as tamil or english."
    ),
    click.option(
        "--stop-words", metavar="FILE", help="Paper: words to leave out, or `english` for a list."
    ),
]
_DECIDING_OPTIONS = [
    click.option(
        "--similarity-threshold",
        "threshold",
        type=float,
        help="Paper: `threshold` takes a lower similarity for commentary.  [0.3]",
    ),
    click.option(
        "--boundaries",
        type=_numbers,
        metavar="LIST",
        help="Paper: between the HMM's intervals.  [0.1,0.2,0.4,0.7]",
    ),
    click.option(
        "--training",
        type=click.Choice(["baum-welch", "counts", "none"], case_sensitive=False),
        help="Paper: how the HMM is trained.  [baum-welch]",
    ),
    click.option(
        "--whole-window",
        flag_value=True,
        default=None,
        help="Paper: mark whole windows, not only their middle words.",
    ),
]


def matrix_options(command: Command) -> Command:
    """Only those that the SCD matrix depends on."""
    return reduce(lambda inner, option: option(inner), reversed(_MATRIX_OPTIONS), command)


def paper_options(command: Command) -> Command:
    deciding = reduce(lambda inner, option: option(inner), reversed(_DECIDING_OPTIONS), command)
    return matrix_options(deciding)


def options_by_method(methods: Iterable[str], given: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """What `train` takes for each method, checked before any work starts."""
    from scd_core.detectors.paper import PaperSettings

    options = {name: value for name, value in given.items() if value is not None}
    if "stop_words" in options:
        options["stop_words"] = _stop_words(options["stop_words"])
    PaperSettings.from_json(options)
    by_method = {method: options if ALL_METHODS[method].is_the_papers else {} for method in methods}
    if options and not any(by_method.values()):
        raise UraiError("The paper's settings apply only to --method hmm, threshold or word.")
    return by_method


def _stop_words(source: str) -> list[str]:
    from scd_core.cli.files import read_inputs
    from scd_core.detectors.paper.settings import english_stop_words
    from scd_core.text.tokens import words

    if source.lower() == "english":
        return list(english_stop_words())
    return [form for each in read_inputs([Path(source)]) for form in words(each.text).forms]
