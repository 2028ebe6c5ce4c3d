"""The scripts and styles in `static`: the board serves them as they are, and an offline page holds them."""

import posixpath
import re
from functools import cache
from importlib.resources import files

_IMPORT = re.compile(r'^import (?:\{[^}]*\} from )?"(\.[^"]+)";\n', re.MULTILINE)


@cache
def assets() -> dict[str, str]:
    """Each file's text by its name, such as `shared/dom.js`."""
    return {
        f"{folder.name}/{file.name}": file.read_text(encoding="utf-8")
        for folder in files("red7.web").joinpath("static").iterdir()
        if folder.is_dir()
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith((".js", ".css"))
    }


def modules_of(name: str) -> list[str]:
    """A module and all that it imports, each after those that it needs."""
    paths = _IMPORT.findall(assets()[name])
    imported = [posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) for path in paths]
    return [*dict.fromkeys(needed for module in imported for needed in modules_of(module)), name]


def joined_modules(name: str) -> str:
    """As one module, since a page opened from a file may import none. Top-level names must not clash."""
    return "\n".join(_IMPORT.sub("", assets()[module]) for module in modules_of(name))
