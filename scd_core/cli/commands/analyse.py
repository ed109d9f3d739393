import sys
from pathlib import Path

import click

from scd_core.cli.output import output_option, write_output
from scd_core.cli.reporting import json_lines
from scd_core.cli.word_options import make_analyser, train_option, word_list_option


@click.command("analyse")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@train_option
@word_list_option
@output_option
def command(
    words: tuple[str, ...], train: tuple[Path, ...], word_list: Path | None, output: Path | None
) -> None:
    """Give the ranked analyses of single Tamil words; with -, of those on standard input.

    Writes a line of JSON for each word.
    """
    from scd_core.formats.encoding import decode

    forms = decode(sys.stdin.buffer.read()).split() if words == ("-",) else words
    analyser = make_analyser([], train, word_list)
    records = (
        {"word": form, "analyses": [each.to_json() for each in analyser.analyses(form)]}
        for form in forms
    )
    write_output(json_lines(records), output)
