"""The Python that the worker runs, as zip archives of bytecode: a phone would be slow to compile it."""

import io
import marshal
import tomllib
from collections.abc import Iterator
from fnmatch import fnmatch
from importlib import metadata
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import TypeAlias
from zipfile import ZipFile, ZipInfo

import grimp
from packaging.requirements import Requirement

Files: TypeAlias = dict[str, bytes]  # by path

ROOT = Path(__file__).parents[1]
PACKAGES = ("red7", "analyses", "solver")
ENTRY = "red7.board.browser"
# Only functions that the board never calls import these.
_UNUSED_LIBRARIES = {"cython", "joblib", "networkx", "rich", "sympy"}
_MOST_BYTES_AT_START = (
    100_000  # a larger file of data, such as a mode's weights, is fetched when it is opened
)
_UNCHECKED_BYTECODE = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # the header of PEP 552


def standard_library(archive: Path) -> bytes:
    with ZipFile(archive) as sources:
        return _zipped({name: sources.read(name) for name in sources.namelist()}, optimize=2)


def application(kernel: bytes) -> tuple[bytes, dict[str, bytes]]:
    """What is needed at the start, and each part that can wait, by the path or the module that it holds."""
    data = dict(_package_data())
    large = {path: content for path, content in data.items() if len(content) > _MOST_BYTES_AT_START}
    sources = {
        path.relative_to(ROOT).as_posix(): path.read_bytes()
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
    }
    graph = grimp.build_graph(
        *PACKAGES, include_external_packages=True, exclude_type_checking_imports=True, cache_dir=None
    )
    reached = graph.find_upstream_modules(ENTRY) - _UNUSED_LIBRARIES
    first = sources | data | dict.fromkeys(large, b"") | {"solver/_compiled.so": kernel}
    later = {path: {path: content} for path, content in large.items()} | _libraries(reached)
    return _zipped(first), {name: _zipped(files) for name, files in sorted(later.items())}


def _package_data() -> Iterator[tuple[str, bytes]]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for package, patterns in project["tool"]["setuptools"]["package-data"].items():
        for pattern in patterns:
            for path in (ROOT / package).glob(pattern):
                yield path.relative_to(ROOT).as_posix(), path.read_bytes()


def _libraries(modules: set[str]) -> dict[str, Files]:
    """The installed libraries among the modules, and all that they require, by their top module."""
    owners = metadata.packages_distributions()
    wanted = [name for module in modules for name in owners.get(module, []) if module not in PACKAGES]
    found: dict[str, Files] = {}
    while wanted:
        library = metadata.distribution(wanted.pop())
        tops = [top for top, names in owners.items() if library.name in names and top.isidentifier()]
        found |= {top: _library_files(library, top) for top in tops if top != "__pycache__"}
        for required in map(Requirement, library.requires or []):
            if not required.marker or required.marker.evaluate({"sys_platform": "emscripten", "extra": ""}):
                wanted.append(required.name)
    return found


def _library_files(library: metadata.Distribution, top: str) -> Files:
    """With its licence, and without its native code: each library must also work as plain Python."""
    return {
        path.as_posix(): path.read_binary()
        for path in library.files or []
        if any(fnmatch(path.as_posix(), each) for each in (f"{top}/*", f"{top}.py", "*.dist-info/*"))
        and path.suffix not in (".so", ".pyc")
        and path.name != "RECORD"  # which differs from one machine to the next
    }


def _zipped(files: Files, optimize: int = 0) -> bytes:
    """Not compressed, as the whole archive will be. The same files give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path, content in sorted(files.items()):
            if path.endswith(".py"):
                code = compile(content, path, "exec", dont_inherit=True, optimize=optimize)
                path, content = f"{path}c", _UNCHECKED_BYTECODE + marshal.dumps(code)
            archive.writestr(ZipInfo(path), content)
    return buffer.getvalue()
