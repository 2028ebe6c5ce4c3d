"""Joins the kernel's files into one module, and has Cython translate it to C.

C compilers inline only within a module, and the search is made of small functions in small files.
Joining drops the imports between those files and turns their `Final` integers into C constants.
`core/native.py` is left out: `native.pxi` and `native.h` stand in for it.
"""

import ast
import re
import subprocess
import sys
from collections.abc import Iterator
from graphlib import TopologicalSorter
from hashlib import sha256
from importlib import import_module
from pathlib import Path

KERNEL_DIRECTORY = Path(__file__).parent / "kernel"
NATIVE_DIRECTORY = KERNEL_DIRECTORY / "core"
_PACKAGE = "solver.kernel"
_NATIVE = f"{_PACKAGE}.core.native"
_DIRECTIVES = "initializedcheck=False,wraparound=False,cdivision=True,auto_pickle=False,binding=False"
# Cython spells arrays and memoryviews in a way that mypy cannot read.
_C_TYPES = {
    r"\bAnnotated\[list\[([\w.]+)\], ([^]\n]+)\]": r"\1[\2]",
    r"\bBuffer\[([\w.]+)\]": r"\1[::1]",
    r"\bMatrix\[([\w.]+)\]": r"\1[:, ::1]",
}
# With an exception check, Cython would take the GIL after each call. `core/optimise.h` needs `inline`.
_IMPLIED_DECORATORS = {
    "cython.nogil": ["cython.cfunc", "cython.inline", "cython.exceptval(check=False)"],
    "cython.with_gil": ["cython.cfunc", "cython.exceptval(check=False)"],
}


class KernelSourceError(Exception):
    """The files do not compile, or would mean something else when joined than they do interpreted."""


def source_digest() -> str:
    """Identifies the kernel's source, so that a stale build is noticed."""
    files = sorted(path for path in KERNEL_DIRECTORY.rglob("*") if path.suffix in (".py", ".h", ".pxi"))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def translate(directory: Path, check_bounds: bool = False, kernel: Path = KERNEL_DIRECTORY) -> Path:
    """Write the C, and return its path. Cython's messages and the C's `#line`s name the kernel's files."""
    joined = directory / "solver" / "_compiled.py"
    c_file = joined.with_suffix(".c")
    origins = _join(kernel, joined)

    def relocated(text: str, pattern: str, place: str) -> str:
        return re.sub(pattern, lambda found: place.format(*origins[int(found[1]) - 1]), text)

    directives = f"{_DIRECTIVES},emit_code_comments=False,boundscheck={check_bounds}"
    flags = ["-3", "--line-directives", "--module-name=solver._compiled", "-I.", f"-X{directives}"]
    command = [sys.executable, "-m", "cython", *flags, "solver/_compiled.py"]
    run = subprocess.run(command, cwd=directory, stderr=subprocess.PIPE, text=True)
    messages = relocated(run.stderr, r"\S*_compiled\.py:(\d+)", "{}:{}")
    if run.returncode:
        raise KernelSourceError(messages)
    sys.stderr.write(messages)
    c_code = relocated(
        c_file.read_text(encoding="utf-8"), r'#line (\d+) ".*_compiled\.py"', '#line {1} "{0}"'
    )
    c_file.write_text(c_code, encoding="utf-8")
    return c_file


def _join(kernel: Path, joined: Path) -> list[tuple[str, int]]:
    """Write the module and its declarations. Returns the file and the line that each line comes from."""
    paths = {
        ".".join([_PACKAGE, *path.relative_to(kernel).with_suffix("").parts]): path
        for path in sorted(kernel.rglob("*.py"))
        if path.stem != "__init__"
    }
    modules = {name: ast.parse(path.read_bytes(), path).body for name, path in paths.items()}
    _refuse_repeated_names(modules)
    imports = {name: list(filter(None, map(_kernel_import, body))) for name, body in modules.items()}
    code, origins = [f'SOURCE_DIGEST = "{source_digest()}"'], [(joined.as_posix(), 1)]
    constants: dict[str, int] = {}
    for name in TopologicalSorter(imports).static_order():
        if name != _NATIVE:
            lines = paths[name].read_text(encoding="utf-8").splitlines()
            for statement in modules[name]:
                for number, line in _joined_lines(statement, lines, constants):
                    code.append(line)
                    origins.append((paths[name].as_posix(), number))
    text = "\n".join(code) + "\n"
    for pattern, c_type in _C_TYPES.items():
        text = re.sub(pattern, c_type, text)
    joined.parent.mkdir(parents=True, exist_ok=True)
    joined.write_text(text, encoding="utf-8")
    joined.with_suffix(".pxd").write_text(_declarations(constants), encoding="utf-8")
    return origins


def _joined_lines(
    statement: ast.stmt, lines: list[str], constants: dict[str, int]
) -> Iterator[tuple[int, str]]:
    """What a statement becomes, with the numbers of its lines. A constant goes to `constants` instead."""
    match statement:
        case ast.AnnAssign(ast.Name(name), ast.Name("Final"), ast.expr() as value):
            constants[name] = eval(ast.unparse(value), {}, constants)
        case ast.ImportFrom(str(source), aliases) if source.startswith("solver.game."):
            for alias in aliases:
                if isinstance(imported := getattr(import_module(source), alias.name), int):
                    constants[alias.asname or alias.name] = imported
                else:
                    yield alias.lineno, f"from {source} import {ast.unparse(alias)}"
        case ast.ImportFrom(source) if source == "__future__" or _kernel_import(statement):
            pass
        case _:
            implied = dict(_implied_decorators(statement))
            first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
            for number, line in enumerate(lines[first - 1 : statement.end_lineno], first):
                yield from ((number, each) for each in [*implied.get(number, []), line])


def _implied_decorators(statement: ast.stmt) -> Iterator[tuple[int, list[str]]]:
    """The lines to put before each `def`."""
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef):
            written = list(map(ast.unparse, node.decorator_list))
            implied = [each for name in written for each in _IMPLIED_DECORATORS.get(name, [])]
            yield node.lineno, [f"{' ' * node.col_offset}@{each}" for each in implied if each not in written]


def _refuse_repeated_names(modules: dict[str, list[ast.stmt]]) -> None:
    """The joined files share one namespace, where a later definition would replace an earlier one."""
    origins: dict[str, str] = {}
    for module, body in modules.items():
        for statement in body:
            for name, origin in _names_bound(statement, module):
                if origins.setdefault(name, origin) != origin:
                    raise KernelSourceError(f"{name} is defined twice: {origins[name]} and {origin}")


def _names_bound(statement: ast.stmt, module: str) -> Iterator[tuple[str, str]]:
    """Each name with its origin. Two imports of the same thing have the same origin."""
    place = f"{module}, line {statement.lineno}"
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            yield name, place
        case ast.ImportFrom(_, aliases) if source := _kernel_import(statement):
            if any(alias.asname for alias in aliases):
                raise KernelSourceError(f"{place} renames what it imports from {source}")
        case ast.ImportFrom(source, aliases):
            yield from ((alias.asname or alias.name, f"{source}.{alias.name}") for alias in aliases)
        case ast.Import(aliases):
            yield from ((alias.asname or alias.name, alias.name) for alias in aliases)
        case _:
            names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
            yield from ((name.id, place) for name in names if isinstance(name.ctx, ast.Store))


def _kernel_import(statement: ast.stmt) -> str | None:
    if isinstance(statement, ast.ImportFrom) and (statement.module or "").startswith(f"{_PACKAGE}."):
        return statement.module
    return None


def _declarations(constants: dict[str, int]) -> str:
    small = [f"    {name} = {value}" for name, value in constants.items() if abs(value) < 1 << 31]
    large = [f'    const Word {name} "{value}ULL"' for name, value in constants.items() if value >= 1 << 31]
    native = (NATIVE_DIRECTORY / "native.pxi").read_text(encoding="utf-8")
    return "\n".join([native, "cdef enum:", *small, "cdef extern from *:", *large, "    pass", ""])
