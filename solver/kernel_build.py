"""Joins the kernel's files into the one module that Cython compiles.

C compilers inline only within a module, and the search is made of small functions in small files.
Joining drops the imports between those files and turns their `Final` integers into C constants.
`native.py` is left out: `native.pxi` and `native.h` stand in for it.
"""

import ast
import re
from graphlib import TopologicalSorter
from hashlib import sha256
from pathlib import Path

KERNEL_DIRECTORY = Path(__file__).parent / "kernel"
_PACKAGE = "solver.kernel."


def source_digest() -> str:
    """Identifies the kernel's source, so that a stale build is noticed."""
    files = sorted(path for path in KERNEL_DIRECTORY.iterdir() if path.suffix in (".py", ".h", ".pxi"))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def write_joined_source(directory: Path) -> Path:
    """Write the joined module and its declarations, and return the module's path."""
    code = [f'SOURCE_DIGEST = "{source_digest()}"']
    constants: dict[str, int] = {}
    for statement in _statements():
        match statement:
            case ast.AnnAssign(ast.Name(name), ast.Name("Final"), ast.expr() as value):
                constants[name] = eval(ast.unparse(value), {}, constants)
            case ast.ImportFrom("__future__"):
                pass
            case _ if _kernel_import(statement) is None:
                code.append(_without_error_checks(ast.unparse(statement)))
    directory.mkdir(parents=True, exist_ok=True)
    (directory / "_compiled.pxd").write_text(_declarations(constants), encoding="utf-8")
    module = directory / "_compiled.py"
    module.write_text("\n".join(code) + "\n", encoding="utf-8")
    return module


def _statements() -> list[ast.stmt]:
    """The top-level statements of every file, each file after those that it imports."""
    bodies = {
        path.stem: ast.parse(path.read_bytes()).body
        for path in sorted(KERNEL_DIRECTORY.glob("*.py"))
        if path.stem not in ("__init__", "native")
    }
    imports = {name: [i for i in map(_kernel_import, body) if i in bodies] for name, body in bodies.items()}
    return [each for name in TopologicalSorter(imports).static_order() for each in bodies[str(name)]]


def _kernel_import(statement: ast.stmt) -> str | None:
    if isinstance(statement, ast.ImportFrom) and (module := statement.module or "").startswith(_PACKAGE):
        return module.removeprefix(_PACKAGE)
    return None


def _without_error_checks(code: str) -> str:
    """Cython would take the GIL to look for an exception after each call, and the search raises none."""
    return re.sub(r"( *)@cython\.(nogil|with_gil)\n", r"\g<0>\1@cython.exceptval(check=False)\n", code)


def _declarations(constants: dict[str, int]) -> str:
    small = [f"    {name} = {value}" for name, value in constants.items() if abs(value) < 1 << 31]
    large = [f'    const Word {name} "{value}ULL"' for name, value in constants.items() if value >= 1 << 31]
    native = (KERNEL_DIRECTORY / "native.pxi").read_text(encoding="utf-8")
    return "\n".join([native, "cdef enum:", *small, "cdef extern from *:", *large, ""])
