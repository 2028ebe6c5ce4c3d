/* The loops of units.h on vectors. It includes this once for each FORM that the processor may have. */

#define SHORTS (VECTOR_BYTES / 2)
#define VECTOR(item) item __attribute__((vector_size(VECTOR_BYTES), aligned(2), may_alias))
#define EACH(at, count) _Pragma("GCC unroll 8") for (int at = 0; at < (count); at++)

VECTOR_TARGET static CYTHON_INLINE void IN_FORM(add_rows, FORM)(short *sums, const short *start,
        const short *weights, const int *added, Int additions, const int *removed, Int removals) {
    typedef VECTOR(unsigned short) Shorts; /* unsigned, so that sums may wrap */
    /* Eight vectors at a time stay in registers. */
    for (int unit = 0; unit < ROW_UNITS; unit += 8 * SHORTS) {
        Shorts held[8];
        EACH(at, 8) held[at] = ((const Shorts *)(start + unit))[at];
        for (Int row = 0; row < additions; row++) {
            const Shorts *vectors = (const Shorts *)(weights + unit + (Int)ROW_UNITS * added[row]);
            EACH(at, 8) held[at] += vectors[at];
        }
        for (Int row = 0; row < removals; row++) {
            const Shorts *vectors = (const Shorts *)(weights + unit + (Int)ROW_UNITS * removed[row]);
            EACH(at, 8) held[at] -= vectors[at];
        }
        EACH(at, 8) ((Shorts *)(sums + unit))[at] = held[at];
    }
}

VECTOR_TARGET static CYTHON_INLINE void IN_FORM(weigh_units, FORM)(int *totals, const short *sums, Int top,
        const short *weights) {
    typedef VECTOR(short) Shorts;
    typedef VECTOR(int) Ints;
    enum { VECTORS = 2 * SUM_UNITS / SHORTS };
    int pairs[ROW_UNITS / 2];
    unsigned long long active = 0; /* most pairs are 0 */
    for (int at = 0; at < ROW_UNITS / SHORTS; at++) {
        const Shorts units = ((const Shorts *)sums)[at], over = units > (short)top;
        ((Shorts *)pairs)[at] = (units & (units > 0) & ~over) | (over & (short)top);
        active |= (unsigned long long)sign_bits((Ints)((Shorts *)pairs)[at] > 0) << SHORTS / 2 * at;
    }
    Ints held[VECTORS];
    EACH(at, VECTORS) held[at] = (Ints){0};
    for (; active; active &= active - 1) {
        const Int pair = __builtin_ctzll(active);
        const Shorts both = (Shorts)((Ints){0} + pairs[pair]);
        EACH(at, VECTORS) held[at] += (Ints)pair_products(both, ((const Shorts *)weights)[VECTORS * pair + at]);
    }
    EACH(at, VECTORS) ((Ints *)totals)[at] = held[at];
}

#undef FORM
#undef VECTOR_BYTES
#undef VECTOR_TARGET
#undef pair_products
#undef sign_bits
#undef SHORTS
#undef VECTOR
#undef EACH
