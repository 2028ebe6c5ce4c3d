"""Compiles the kernel. Without a C compiler the install still succeeds, and runs it interpreted."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

sys.path.insert(0, str(Path(__file__).parent))
from solver.kernel_build import NATIVE_DIRECTORY, write_joined_source

# RED7_CHECKED=1 checks every array index and builds with AddressSanitizer.
checked = os.environ.get("RED7_CHECKED") == "1"
sanitizers = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if checked else []
optimise = [] if sys.platform == "win32" else ["-O1", "-g"] if checked else ["-O3", "-g0"]

joined = Path("build", "checked" if checked else "kernel")
extensions = cythonize(
    Extension(
        "solver._compiled",
        [write_joined_source(joined / "solver").as_posix()],
        include_dirs=[str(NATIVE_DIRECTORY)],
        extra_compile_args=optimise + sanitizers,
        extra_link_args=sanitizers,
    ),
    include_path=[str(joined)],
    force=True,
    compiler_directives={
        "language_level": 3,
        "boundscheck": checked,
        "initializedcheck": False,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
    },
)
for extension in extensions:
    extension.optional = True  # cythonize does not carry it over

setup(ext_modules=extensions)
