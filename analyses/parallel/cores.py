"""How much of the machine there is to use. loky knows too, but takes longer to load than a solve."""

import math
import os
from pathlib import Path

_QUOTA = Path("/sys/fs/cgroup/cpu.max")  # "max 100000" where a container sets none


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    try:
        quota, period = map(int, _QUOTA.read_bytes().split())
    except (OSError, ValueError):
        return cores
    return min(cores, math.ceil(quota / period))


def process_count(jobs: int | None) -> int:
    """All cores by default. Far more processes than cores would only fill the memory."""
    return usable_cores() if jobs is None else min(jobs, 2 * usable_cores())
