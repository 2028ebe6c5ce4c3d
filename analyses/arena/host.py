"""The process of a bot from a Python file.

It reads pickled questions, and answers each with a line of JSON: a kind and its content. The first line,
which comes unasked, says how the loading went.
"""

import builtins
import json
import os
import pickle
import random
import signal
import sys
import time
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from threading import Thread
from typing import Any

from analyses.arena.calling import ROOT, BotFunction, NoMove, answer_text, described, history_wanted
from solver.errors import quote, quote_path

_BOT_PACKAGE = "red7_bot"
_PRIVATE = ("analyses", "solver")


def serve(file: str, name: str, seed: int, search_path: list[str]) -> None:
    # The pipes move to descriptors that neither `print` nor the bot's children reach.
    with open(os.dup(0), "rb") as questions, open(os.dup(1), "wb", buffering=0) as answers:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        Thread(target=_end_with, args=[os.getppid()], daemon=True).start()

        def say(kind: str, content: object) -> None:
            answers.write(json.dumps([kind, content]).encode() + b"\n")

        path = Path(file)
        sys.argv, sys.path = [file], [str(path.parent), *search_path]
        _seed(seed)
        try:
            function = getattr(_loaded(path), name, None)
        except (Exception, SystemExit) as error:
            return say("unloaded", f"loading {quote_path(path)} raised {described(error)}")
        if not callable(function):
            return say("unloaded", f"{quote_path(path)} has no function {quote(name)}")
        with suppress(EOFError, BrokenPipeError):
            say("loaded", history_wanted(function))
            while True:
                say(*_answer(function, *pickle.load(questions)))


def _answer(function: BotFunction, seed: int, position: object, history: dict[str, Any]) -> tuple[str, str]:
    _seed(seed)
    try:
        return "move", answer_text(function(position, **history))
    except NoMove as error:
        return "illegal", str(error)
    except (Exception, SystemExit) as error:
        return "raised", described(error)


def _seed(seed: int) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)


def _loaded(path: Path) -> object:
    # Python trusts a cached module of the same size and second, which a quick edit would leave stale.
    sys.dont_write_bytecode = True
    _prefer_own_modules(str(path.parent))
    name = f"{_BOT_PACKAGE}.{path.stem}" if path.stem in sys.modules else path.stem
    spec = spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _prefer_own_modules(folder: str) -> None:
    """A `solver.py` beside the bot is what its `import solver` means. Our own imports still get ours."""
    package = sys.modules[_BOT_PACKAGE] = module_from_spec(ModuleSpec(_BOT_PACKAGE, None, is_package=True))
    package.__path__ = [folder]
    own = [name for name in _PRIVATE if Path(folder) != ROOT and PathFinder.find_spec(name, [folder])]
    usual = builtins.__import__

    def importing(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        importer = (globals or {}).get("__name__", "").partition(".")[0]
        if level == 0 and name.partition(".")[0] in own and importer not in ("red7", *_PRIVATE):
            return usual(name, {"__package__": _BOT_PACKAGE}, locals, fromlist, 1)
        return usual(name, globals, locals, fromlist, level)

    if own:
        builtins.__import__ = importing


def _end_with(parent: int) -> None:
    """A bot that loops would never notice that its arena was killed."""
    while os.getppid() == parent:
        time.sleep(1)
    os.killpg(0, signal.SIGKILL)
