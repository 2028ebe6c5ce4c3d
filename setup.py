"""Compiles the kernel. Without a C compiler the install still succeeds, and runs it interpreted."""

import os
import sys
from pathlib import Path

from Cython.Distutils import Extension, build_ext
from setuptools import setup

sys.path.insert(0, str(Path(__file__).parent))
from solver.kernel_build import NATIVE_DIRECTORY, write_joined_source

# RED7_CHECKED=1 checks every array index and builds with AddressSanitizer.
checked = os.environ.get("RED7_CHECKED") == "1"
sanitizers = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if checked else []
# The whole search is inline, so GCC would spend its allowance on large functions and call the small ones.
inlining = ["--param=inline-unit-growth=150", "--param=max-inline-insns-single=70"]
fast = ["-O3", "-g0", *inlining, "-include", str(NATIVE_DIRECTORY / "optimise.h")]
optimise = ["-O1", "-g"] if checked else fast

joined = Path("build", "checked" if checked else "kernel")
kernel = Extension(
    "solver._compiled",
    [write_joined_source(joined / "solver").as_posix()],
    optional=True,
    include_dirs=[str(NATIVE_DIRECTORY)],
    extra_compile_args=([] if sys.platform == "win32" else optimise) + sanitizers,
    extra_link_args=sanitizers,
    cython_include_dirs=[str(joined)],
    cython_directives={
        "language_level": 3,
        "boundscheck": checked,
        "initializedcheck": False,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
        "binding": False,
        "emit_code_comments": False,
    },
)

# pip runs this file three times. Cython's own build_ext translates the kernel only in the run that builds.
setup(ext_modules=[kernel], cmdclass={"build_ext": build_ext})
