"""The entry point. Each subcommand is the module of its name, with `arguments(parser)` and `run(options)`."""

import argparse
import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from hexjourney import VERSION
from hexjourney.core.errors import Refusal
from hexjourney.core.files import cause_of, readable

_COMMANDS = {
    "new": ("new", "make a campaign with a generated map, or a copy of the sample"),
    "import": ("bring_in", "add a map, tables, a hex key or creatures to a campaign"),
    "export": ("export", "write a map or campaign as png, svg, pdf, md, json, txt or csv"),
    "info": ("info", "describe a campaign, or one hex"),
    "check": ("check", "look for damage, broken references and gaps in tables"),
    "rehearse": ("rehearse", "work out the odds of a fight or a journey"),
}
_OBJECTS_BETWEEN_COLLECTIONS = 200_000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    # Nothing here multiplies matrices, for which numpy would start a thread a core, or wants a pydantic plugin.
    os.environ.update(OPENBLAS_NUM_THREADS="1", PYDANTIC_DISABLE_PLUGINS="__all__")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe may have no way to write the GM's names, and by then the work is done.
        sys.stdout.reconfigure(errors="replace")
    try:
        if arguments and arguments[0] in _COMMANDS:
            with _seldom_collecting():
                _run_command(arguments[0], arguments[1:])
            return 0
        return _open_window(arguments)
    except Refusal as refusal:
        return _fail(str(refusal))
    except BrokenPipeError:
        # Whatever read the output has had enough, and Python must not try to flush it again on the way out.
        sys.stdout = None
        return 1
    except OSError as error:
        return _fail(f"{error.filename or 'A file'} cannot be used: {cause_of(error)}.")
    except KeyboardInterrupt:
        return 130


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Spare a command most searches for garbage, since it keeps nearly all that it makes until the process ends."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _run_command(name: str, arguments: list[str]) -> None:
    module, summary = _COMMANDS[name]
    command = importlib.import_module(f"hexjourney.cli.{module}")
    parser = _Parser(prog=f"hexjourney {name}", description=f"{summary.capitalize()}.")
    command.arguments(parser)
    command.run(parser.parse_args(arguments))
    sys.stdout.flush()


def _fail(cause: str) -> int:
    print(f"hexjourney: {' '.join(readable(cause).split())}", file=sys.stderr)
    return 1


def _open_window(arguments: list[str]) -> int:
    commands = "\n".join(f"  {name:10}{summary}" for name, (_, summary) in _COMMANDS.items())
    parser = _Parser(
        prog="hexjourney",
        description="Open the app. The subcommands need no display, and each takes --help.",
        epilog=f"subcommands:\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("campaign", nargs="?", type=Path, help="a .hexj file to open")
    parser.add_argument("--version", action="version", version=f"hexjourney {VERSION}")
    campaign = parser.parse_args(arguments).campaign

    # Launching makes many objects and no garbage. `launch` starts the collector again.
    gc.disable()
    from hexjourney.ui.application import launch

    return launch(campaign)
