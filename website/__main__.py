"""Puts the site together. Each file in a subfolder has its content's digest in its path, so none is stale."""

import gzip
import json
import shutil
import sys
from pathlib import Path
from typing import Any

from red7.board.page import INDEX, page_files
from red7.board.routes import ROUTES
from red7.board.store import FORMAT
from website.kernel import compiled_kernel
from website.parts import Files, application, standard_library
from website.web_app import SERVICE_WORKER, digest, manifest_files, service_worker


def engine_files(work: Path) -> tuple[Files, dict[str, Any]]:
    """The files, and what `static/site/engine.js` must know of them."""
    pyodide = work / "node_modules" / "pyodide"
    scripts = {
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),  # not every host knows that .mjs is a script
        "pyodide.asm.js": (pyodide / "pyodide.asm.js").read_bytes(),
        "pyodide-lock.json": json.dumps(
            json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
        ).encode(),
    }
    folder = f"engine/pyodide-{digest(*scripts.values())}/"
    files = {folder + name: content for name, content in scripts.items()}

    def packed(parts: dict[str, bytes]) -> dict[str, object]:
        """Not every host compresses. Nor may one unpack them on the way, as it might a .gz."""
        found: dict[str, object] = {}
        for name, content in parts.items():
            path = f"engine/{Path(name).stem}-{digest(content)}.bin"
            files[path] = gzip.compress(content, mtime=0)
            found[name] = {"path": path, "bytes": len(files[path])}
        return found

    board, later = application(compiled_kernel(work))
    first = {
        "python": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "library": standard_library(pyodide / "python_stdlib.zip"),
        "board": board,
    }
    return files, {"pyodide": folder, "first": packed(first), "later": packed(later)}


def site_files(work: Path) -> Files:
    files, engine = engine_files(work)
    routes = {
        path: {"searches": route.searches, "reads": route.reads, "writes": route.writes}
        for path, route in ROUTES.items()
    }
    release = engine | {"routes": routes, "format": FORMAT}
    texts = page_files("site/main.js", "site.html", release=release)
    files |= manifest_files()
    version = digest(*files.values(), *(text.encode() for text in texts.values()), service_worker({}, ""))
    texts[INDEX] = texts[INDEX].replace('"static/', f'"static-{version}/')
    files |= {path.replace("static/", f"static-{version}/"): text.encode() for path, text in texts.items()}
    # Without .nojekyll, GitHub Pages would take the folder for the source of a blog.
    return files | {SERVICE_WORKER: service_worker(files, version), ".nojekyll": b""}


def write_site(files: Files, folder: Path) -> None:
    """Replaces an earlier build, and leaves what else the folder holds, such as .git."""
    for old in [*folder.glob("static-*"), *folder.glob("engine")]:
        shutil.rmtree(old)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def is_free(folder: Path) -> bool:
    if any(folder.glob("engine/pyodide-*")) or not folder.exists():
        return True
    return folder.is_dir() and all(path.name.startswith(".") for path in folder.iterdir())


def main(work: Path, folder: Path) -> None:
    if not is_free(folder):
        sys.exit(f"{folder} is neither an empty folder nor an earlier build of the site: name another")
    files = site_files(work)
    write_site(files, folder)
    print(f"Built {folder}: {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
