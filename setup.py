"""Compiles the kernel. Without a C compiler the install still succeeds, and runs it interpreted."""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent))
from solver.kernel_build import NATIVE_DIRECTORY, translate

# RED7_CHECKED=1 checks every array index and builds with AddressSanitizer.
checked = os.environ.get("RED7_CHECKED") == "1"
sanitizers = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if checked else []
# The whole search is inline, so GCC would spend its allowance on large functions and call the small ones.
inlining = ["--param=inline-unit-growth=150", "--param=max-inline-insns-single=70"]
fast = ["-O3", "-g0", *inlining, "-include", str(NATIVE_DIRECTORY / "optimise.h")]
# A fused multiply and add rounds once, so estimates would differ between processors.
same_sums = ["-ffp-contract=off"]
optimise = ["-O1", "-g"] if checked else fast


class BuildKernel(build_ext):
    """pip runs this file three times, and only the run that builds need translate the kernel."""

    def build_extension(self, ext):
        ext.sources = [translate(Path("build", "checked" if checked else "kernel"), checked).as_posix()]
        super().build_extension(ext)


kernel = Extension(
    "solver._compiled",
    [],
    optional=True,
    include_dirs=[str(NATIVE_DIRECTORY)],
    extra_compile_args=([] if sys.platform == "win32" else optimise + same_sums) + sanitizers,
    extra_link_args=sanitizers,
)
setup(ext_modules=[kernel], cmdclass={"build_ext": BuildKernel})
