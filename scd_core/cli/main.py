"""Finds the commands, and turns a user's mistake into one line and exit status 2."""

import importlib
import pkgutil
import sys

import click

from scd_core import __version__
from scd_core.cli import commands
from scd_core.errors import NO_MEMORY, UraiError

BAD_INPUT = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`urai`, `urai --port N` and `urai my.urai` start the app; a bare word is a command."""
        named = args and (args[0].isalpha() or args[0] in ("-h", "--help", "--version"))
        return super().parse_args(ctx, args if named else ["app", *args])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except UraiError as error:
            cause = str(error)
        except MemoryError:
            cause = NO_MEMORY
        click.echo(f"urai: {cause}", err=True)
        sys.exit(BAD_INPUT)


@click.group("urai", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Find the commentary in a manuscript's text. With no command, start the app."""
