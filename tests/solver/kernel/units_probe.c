/* Offers units.h to test_units.py. With BASELINE, the form for a processor that has no AVX2. */

#define CYTHON_INLINE inline
typedef long long Int;
#ifdef BASELINE
#define __builtin_cpu_supports(feature) 0
#endif
#include "units.h"

typedef struct {
    const short *data;
} View;

void probe_add_rows(short *sums, short *start, short *weights, int *rows, int first, int end) {
    add_rows(sums, start, (View){weights}, rows, first, end);
}

void probe_swap_rows(short *sums, short *weights, int *old, int *new, int count) {
    swap_rows(sums, (View){weights}, old, new, count);
}

void probe_weigh_units(int *totals, short *sums, int top, short *weights, int first) {
    weigh_units(totals, sums, top, (View){weights}, first);
}
