"""Arrays of words that cost memory only where they are written."""

import mmap
import sys
from contextlib import suppress

from solver.kernel.core.native import unwritten_bytes

HUGE_PAGE_BYTES = 2 << 20


def zeroed_words(count: int) -> memoryview:
    pages = mmap.mmap(-1, 8 * count, access=mmap.ACCESS_COPY)
    if len(pages) > 2 * HUGE_PAGE_BYTES and hasattr(mmap, "MADV_HUGEPAGE"):
        # Huge pages speed up a large memo. Its start keeps small ones, so that small solves stay small.
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE, HUGE_PAGE_BYTES)
    return memoryview(pages).cast("Q")


def scratch_words(count: int) -> memoryview:
    """For words that are written before they are read. WebAssembly's `mmap` would write every zero."""
    if sys.platform == "emscripten":
        return memoryview(unwritten_bytes(8 * count)).cast("Q")
    return zeroed_words(count)
