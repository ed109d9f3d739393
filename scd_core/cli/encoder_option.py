"""The thorough model's option, for the commands that train."""

from typing import Any

import click

from scd_core.cli.files import say
from scd_core.detectors.methods import THOROUGH_METHOD
from scd_core.errors import UraiError

Options = dict[str, dict[str, Any]]

encoder_option = click.option(
    "--encoder",
    metavar="NAME_OR_FOLDER",
    help="Neural: the pretrained encoder. Naming one on Hugging Face permits its download.  "
    "[FacebookAI/xlm-roberta-base, if it has been downloaded]",
)


def with_encoder(options: Options, encoder: str | None) -> Options:
    """The options by method, with the encoder among them. Says what will be downloaded."""
    if THOROUGH_METHOD not in options:
        if encoder:
            raise UraiError(f"--encoder applies only to --method {THOROUGH_METHOD}.")
        return options
    from scd_core.detectors.neural import supply

    supply.require_libraries()
    if encoder and not supply.at_hand(encoder):
        say(f"{encoder} will be downloaded from Hugging Face: {supply.download_size(encoder)}.")
    return options | {THOROUGH_METHOD: {"encoder": encoder}}
