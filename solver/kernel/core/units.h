/* The network's large loops. native.py says what each does. They are in whole numbers, so every form
   gives the same. RED7_PORTABLE chooses the form in plain C. */

#define ROW_UNITS 128
#define SUM_UNITS 32
#define JOINED(name, form) name##_##form
#define IN_FORM(name, form) JOINED(name, form)

#if defined(__GNUC__) && !defined(RED7_PORTABLE)
#if defined(__x86_64__)
#define HAS_AVX2 (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
#define NEWER_TARGET target("avx2,bmi,bmi2")
#define FORM avx2
#define VECTOR_BYTES 32
#define VECTOR_TARGET __attribute__((NEWER_TARGET))
#define pair_products __builtin_ia32_pmaddwd256
#define sign_bits(ints) __builtin_ia32_movmskps256((VECTOR(float))(ints))
#include "unit_vectors.h"
#define CHOSEN(name, ...) (HAS_AVX2 ? name##_avx2(__VA_ARGS__) : name##_baseline(__VA_ARGS__))
#ifndef __clang__
/* GCC copies the call and all that it calls into a function that may use the newer instructions. */
#define in_fastest_form(call) ({ \
    __attribute__((NEWER_TARGET, optimize("O3"), flatten)) double newer(void) { return call; } \
    HAS_AVX2 ? newer() : call; \
})
#endif
#define pair_products __builtin_ia32_pmaddwd128
#define sign_bits(ints) __builtin_ia32_movmskps((VECTOR(float))(ints))
#elif defined(__aarch64__) && defined(__AARCH64EL__)
#include <arm_neon.h>
#define pair_products(a, b) vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b))
#define sign_bits(ints) vaddvq_s32((int32x4_t)((ints) & (Ints){1, 2, 4, 8}))
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define pair_products(a, b) wasm_i32x4_dot_i16x8((v128_t)(a), (v128_t)(b))
#define sign_bits(ints) wasm_i32x4_bitmask((v128_t)(ints))
#endif
#endif

#ifdef pair_products

#define FORM baseline
#define VECTOR_BYTES 16
#define VECTOR_TARGET
#include "unit_vectors.h"

#else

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
#define CHOSEN(name, ...) name##_baseline(__VA_ARGS__)
#endif
#ifndef in_fastest_form
#define in_fastest_form(call) (call)
#endif
#define add_rows(sums, start, view, rows, first, end) \
    CHOSEN(add_rows, sums, start, (const short *)(view).data, (rows) + (first), (end) - (first), rows, 0)
#define swap_rows(sums, view, old, new, count) \
    CHOSEN(add_rows, sums, sums, (const short *)(view).data, new, count, old, count)
#define weigh_units(totals, sums, top, view, first) \
    CHOSEN(weigh_units, totals, sums, top, (const short *)(view).data + (first))
