from pathlib import Path

import click

from scd_core.cli.files import say
from scd_core.cli.output import output_option, write_output
from scd_core.cli.reporting import table
from scd_core.cli.word_options import make_analyser, word_list_option
from scd_core.errors import UraiError


@click.command("paradigm")
@click.argument("lemma")
@click.argument("features", metavar="[NAME=VALUE]...", nargs=-1)
@click.option("--all", "whole", is_flag=True, help="Include the rare forms.")
@word_list_option
@output_option
def command(
    lemma: str, features: tuple[str, ...], whole: bool, word_list: Path | None, output: Path | None
) -> None:
    """Show the forms of a Tamil lemma, or only those with features such as case=dative."""
    from scd_core.morphology.paradigm_table import derivations, paradigm_table
    from scd_core.morphology.sounds import in_indian_script

    analyser, script = make_analyser([], [], word_list), in_indian_script(lemma)
    if not (lexemes := analyser.look_up(lemma)):
        raise UraiError(f"{lemma} is no lemma of the lexicon; add it with --word-list.")
    if features:
        if not (forms := analyser.generate(lemma, " ".join(features))):
            say(f"{lemma} has no form with {' '.join(features)}.")
        write_output("".join(f"{form}\n" for form in forms).encode(), output)
        return
    parts = []
    for lexeme in lexemes:
        derived = "".join(f"{kind}: {word}\n" for kind, word in derivations(lexeme, script).items())
        heading = f"{lemma} ({lexeme.pattern})\n".encode()
        parts.append(heading + table(paradigm_table(lexeme, script, whole)) + derived.encode())
    write_output(b"\n".join(parts), output)
