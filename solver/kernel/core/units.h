/* The network's large loops. native.py says what each does. They are in whole numbers, so every form
   gives the same. RED7_PORTABLE chooses the form in plain C. */

#define ROW_UNITS 128
#define SUM_UNITS 32
#define JOINED(name, form) name##_##form
#define IN_FORM(name, form) JOINED(name, form)

#if defined(__GNUC__) && !defined(RED7_PORTABLE)
#if defined(__x86_64__)
#define FORM avx2
#define VECTOR_BYTES 32
#define VECTOR_TARGET __attribute__((target("avx2")))
#define pair_products __builtin_ia32_pmaddwd256
#include "unit_vectors.h"
#define CHOSEN(name) (__builtin_cpu_supports("avx2") ? name##_avx2 : name##_baseline)
#include <emmintrin.h>
#define pair_products __builtin_ia32_pmaddwd128
#define mask_bits(low, high) _mm_movemask_epi8(_mm_packs_epi16((__m128i)(low), (__m128i)(high)))
#elif defined(__aarch64__) && defined(__AARCH64EL__)
#include <arm_neon.h>
#define pair_products(a, b) vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b))
#define OWN_BITS ((int16x8_t){1, 2, 4, 8, 16, 32, 64, 128})
#define mask_bits(low, high) vaddvq_u16((uint16x8_t)(((low) & OWN_BITS) | ((high) & OWN_BITS) << 8))
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define pair_products(a, b) wasm_i32x4_dot_i16x8((v128_t)(a), (v128_t)(b))
#define mask_bits(low, high) wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8((v128_t)(low), (v128_t)(high)))
#endif
#endif

#ifdef pair_products

#define FORM baseline
#define VECTOR_BYTES 16
#define VECTOR_TARGET
#include "unit_vectors.h"

static CYTHON_INLINE unsigned long long cards_above(const short *strengths, Int first, Int level) {
    typedef short Shorts __attribute__((vector_size(16), aligned(2), may_alias));
    const Shorts *rows = (const Shorts *)(strengths + first), bar = (Shorts){0} + (short)level;
    unsigned long long cards = (unsigned long long)mask_bits(rows[6] > bar, (Shorts){0}) << 48;
    for (int row = 0; row < 6; row += 2)
        cards |= (unsigned long long)mask_bits(rows[row] > bar, rows[row + 1] > bar) << 8 * row;
    return cards;
}

#else

static CYTHON_INLINE unsigned long long cards_above(const short *strengths, Int first, Int level) {
    unsigned long long cards = 0;
    for (int card = 0; card < 56; card++) cards |= (unsigned long long)(strengths[first + card] > level) << card;
    return cards;
}

static CYTHON_INLINE void add_rows_baseline(short *sums, const short *start, const short *weights,
                                            const int *added, Int additions, const int *removed, Int removals) {
    for (int unit = 0; unit < ROW_UNITS; unit++) sums[unit] = start[unit];
    for (Int at = 0; at < additions; at++)
        for (int unit = 0; unit < ROW_UNITS; unit++) sums[unit] += weights[ROW_UNITS * added[at] + unit];
    for (Int at = 0; at < removals; at++)
        for (int unit = 0; unit < ROW_UNITS; unit++) sums[unit] -= weights[ROW_UNITS * removed[at] + unit];
}

static CYTHON_INLINE void weigh_units_baseline(int *totals, const short *sums, Int top, const short *weights) {
    for (int total = 0; total < SUM_UNITS; total++) totals[total] = 0;
    for (int unit = 0; unit < ROW_UNITS; unit++) {
        const int active = sums[unit] < top ? sums[unit] : (int)top;
        const short *column = weights + SUM_UNITS * (unit & ~1) + (unit & 1);
        if (active > 0)
            for (int total = 0; total < SUM_UNITS; total++) totals[total] += active * column[2 * total];
    }
}

#endif

#ifndef CHOSEN
#define CHOSEN(name) name##_baseline
#endif
#define add_rows(sums, start, view, rows, first, end) \
    CHOSEN(add_rows)(sums, start, (const short *)(view).data, (rows) + (first), (end) - (first), rows, 0)
#define swap_rows(sums, view, old, new, count) \
    CHOSEN(add_rows)(sums, sums, (const short *)(view).data, new, count, old, count)
#define weigh_units(totals, sums, top, view, first) \
    CHOSEN(weigh_units)(totals, sums, top, (const short *)(view).data + (first))
