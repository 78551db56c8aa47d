"""The families of processors for which kernels can be compiled ahead, to be run on other machines."""

import platform
from functools import cache

lazy from llvmlite.binding import get_host_cpu_features  # slow to load

ANY_PROCESSOR = "generic"
X86_LEVELS = {
    "x86-64-v3": "cx16 sahf popcnt sse3 ssse3 sse4.1 sse4.2 avx avx2 bmi bmi2 f16c fma lzcnt movbe xsave",
    "x86-64-v4": "avx512f avx512bw avx512cd avx512dq avx512vl",
}
"""What each needs beyond the one before, by LLVM's names."""


@cache
def families_here() -> list[str]:
    """Those to which this processor belongs, the fastest first."""
    families = [ANY_PROCESSOR]
    features = get_host_cpu_features() if platform.machine() == "x86_64" else {}
    for level, needs in X86_LEVELS.items():
        if not all(map(features.get, needs.split())):
            break
        families.insert(0, level)
    return families
