"""The kernel, compiled to a WebAssembly module that Pyodide can import."""

import re
import shutil
import subprocess
import sysconfig
from hashlib import sha256
from pathlib import Path

from solver import kernel_build

_COMPILE = ["-c", "-O3", "-g0", "-DNDEBUG", "-fPIC", "-fwasm-exceptions", "-msimd128", "-msse4.1"]
# Linking optimises with Binaryen, and conda-forge's is too old for this Emscripten.
_LINK = ["-O0", "-fwasm-exceptions", "-sSIDE_MODULE=2", "-sEXPORTED_FUNCTIONS=_PyInit__compiled"]
_FOUR_BYTES = r"^(#define (?:SIZEOF|ALIGNOF)_(?:LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T)) \d+$"
_ASSEMBLY = r"^#define HAVE_GCC_ASM_FOR_\w+ 1$"


def compiled_kernel(work: Path) -> bytes:
    """It is compiled again only if the kernel or its recipe has changed."""
    recipe = Path(__file__).read_bytes() + Path(kernel_build.__file__).read_bytes()
    folder = work / "kernel"
    module = folder / f"{sha256(kernel_build.source_digest().encode() + recipe).hexdigest()}.wasm"
    if not module.exists():
        print("Compiling the kernel")
        shutil.rmtree(folder, ignore_errors=True)
        source, linked = kernel_build.translate(folder), folder / "kernel.wasm"
        includes = [f"-I{each}" for each in (_python_headers(folder), kernel_build.NATIVE_DIRECTORY)]
        subprocess.run(["emcc", *_COMPILE, *includes, source, "-o", folder / "kernel.o"], check=True)
        subprocess.run(["emcc", *_LINK, folder / "kernel.o", "-o", linked], check=True)
        linked.replace(module)
    return module.read_bytes()


def _python_headers(folder: Path) -> Path:
    """This Python's own, made to describe a 32-bit machine."""
    headers = folder / "include"
    shutil.copytree(sysconfig.get_path("include"), headers)
    config = headers / "pyconfig.h"
    text = re.sub(_FOUR_BYTES, r"\1 4", config.read_text(encoding="utf-8"), flags=re.MULTILINE)
    config.write_text(re.sub(_ASSEMBLY, "", text, flags=re.MULTILINE), encoding="utf-8")
    return headers
