"""Joins the kernel's files into the one module that Cython compiles.

C compilers inline only within a module, and the search is made of small functions in small files.
Joining drops the imports between those files and turns their `Final` integers into C constants.
`core/native.py` is left out: `native.pxi` and `native.h` stand in for it.
"""

import ast
import re
from collections.abc import Iterator
from graphlib import TopologicalSorter
from hashlib import sha256
from pathlib import Path

KERNEL_DIRECTORY = Path(__file__).parent / "kernel"
NATIVE_DIRECTORY = KERNEL_DIRECTORY / "core"
_PACKAGE = "solver.kernel"
_NATIVE = f"{_PACKAGE}.core.native"


class KernelSourceError(Exception):
    """The files would mean something else when joined than they do interpreted."""


def source_digest() -> str:
    """Identifies the kernel's source, so that a stale build is noticed."""
    files = sorted(path for path in KERNEL_DIRECTORY.rglob("*") if path.suffix in (".py", ".h", ".pxi"))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def write_joined_source(directory: Path, kernel: Path = KERNEL_DIRECTORY) -> Path:
    """Write the joined module and its declarations, and return the module's path."""
    modules = _modules_in(kernel)
    _refuse_repeated_names(modules)
    code = [f'SOURCE_DIGEST = "{source_digest()}"']
    constants: dict[str, int] = {}
    for statement in _statements_in_order(modules):
        match statement:
            case ast.AnnAssign(ast.Name(name), ast.Name("Final"), ast.expr() as value):
                constants[name] = eval(ast.unparse(value), {}, constants)
            case ast.ImportFrom("__future__"):
                pass
            case _ if _kernel_import(statement) is None:
                _decorate_search_functions(statement)
                code.append(_with_c_types(ast.unparse(statement)))
    directory.mkdir(parents=True, exist_ok=True)
    (directory / "_compiled.pxd").write_text(_declarations(constants), encoding="utf-8")
    module = directory / "_compiled.py"
    module.write_text("\n".join(code) + "\n", encoding="utf-8")
    return module


def _modules_in(kernel: Path) -> dict[str, list[ast.stmt]]:
    return {
        ".".join([_PACKAGE, *path.relative_to(kernel).with_suffix("").parts]): ast.parse(
            path.read_bytes()
        ).body
        for path in sorted(kernel.rglob("*.py"))
        if path.stem != "__init__"
    }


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


def _statements_in_order(modules: dict[str, list[ast.stmt]]) -> list[ast.stmt]:
    """The top-level statements of every file, each file after those that it imports."""
    imports = {name: list(filter(None, map(_kernel_import, body))) for name, body in modules.items()}
    order = TopologicalSorter(imports).static_order()
    return [statement for name in order if name != _NATIVE for statement in modules[name]]


def _kernel_import(statement: ast.stmt) -> str | None:
    if isinstance(statement, ast.ImportFrom) and (statement.module or "").startswith(f"{_PACKAGE}."):
        return statement.module
    return None


def _decorate_search_functions(statement: ast.stmt) -> None:
    """Functions that run without the GIL are the search.

    They raise nothing, and Cython would otherwise take the GIL to look for an exception after each call.
    They are inline, so that `core/optimise.h` has them optimised.
    """
    for node in ast.walk(statement):
        if isinstance(node, ast.FunctionDef):
            decorators = set(map(ast.unparse, node.decorator_list))
            if decorators & {"cython.nogil", "cython.with_gil"}:
                node.decorator_list.append(ast.parse("cython.exceptval(check=False)", mode="eval").body)
            if "cython.nogil" in decorators and "cython.inline" not in decorators:
                node.decorator_list.append(ast.parse("cython.inline", mode="eval").body)


def _with_c_types(code: str) -> str:
    """Cython spells arrays and memoryviews in a way that mypy cannot read."""
    code = re.sub(r"\bAnnotated\[list\[([\w.]+)\], (\w+)\]", r"\1[\2]", code)
    code = re.sub(r"\bBuffer\[([\w.]+)\]", r"\1[::1]", code)
    return re.sub(r"\bMatrix\[([\w.]+)\]", r"\1[:, ::1]", code)


def _declarations(constants: dict[str, int]) -> str:
    small = [f"    {name} = {value}" for name, value in constants.items() if abs(value) < 1 << 31]
    large = [f'    const Word {name} "{value}ULL"' for name, value in constants.items() if value >= 1 << 31]
    native = (NATIVE_DIRECTORY / "native.pxi").read_text(encoding="utf-8")
    return "\n".join([native, "cdef enum:", *small, "cdef extern from *:", *large, ""])
