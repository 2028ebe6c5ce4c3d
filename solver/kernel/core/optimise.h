/* Most of the C that Cython writes is glue to Python, and optimising it would double the time to compile.
   So GCC optimises only inline functions, and solver/kernel_build.py makes every nogil function one. */

#if defined(__GNUC__) && !defined(__clang__)
#ifdef __x86_64__
#include <emmintrin.h> /* after the pragma, a function that used it could inline no other */
#endif
#pragma GCC optimize("O0")
#define CYTHON_INLINE inline __attribute__((optimize("O3")))
#endif
