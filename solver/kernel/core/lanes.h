/* Eight 16-bit numbers that are worked on at once. native.py says what each operation does.
   RED7_PORTABLE chooses the form in plain C, which other processors than x86-64 always get.
   Emscripten turns these SSE2 instructions into WebAssembly's own. */

#if (defined(__x86_64__) || defined(_M_X64) || defined(__wasm_simd128__)) && !defined(RED7_PORTABLE)

#include <emmintrin.h>
typedef __m128i Lanes;
#define each_lane(number) _mm_set1_epi16((short)(number))
#define interleaved(even, odd) _mm_unpacklo_epi16(_mm_cvtsi64_si128(even), _mm_cvtsi64_si128(odd))
#define lanes_added _mm_add_epi16
#define lanes_counted _mm_sub_epi16
#define lanes_masked _mm_and_si128
#define lanes_max _mm_max_epi16
#define lanes_above _mm_cmpgt_epi16
#define lane_bits(low, high) ((Int)_mm_movemask_epi8(_mm_packs_epi16(low, high)))

static CYTHON_INLINE unsigned long long lane_bytes(Lanes lanes) {
    return _mm_cvtsi128_si64(_mm_packus_epi16(lanes, lanes));
}

#else

typedef struct {
    short at[8];
} Lanes;
#define RETURN_LANES(value)                                  \
    Lanes lanes;                                             \
    for (int i = 0; i < 8; i++) lanes.at[i] = (short)(value); \
    return lanes

static CYTHON_INLINE Lanes each_lane(Int number) { RETURN_LANES(number); }
static CYTHON_INLINE Lanes lanes_added(Lanes a, Lanes b) { RETURN_LANES(a.at[i] + b.at[i]); }
static CYTHON_INLINE Lanes lanes_counted(Lanes a, Lanes b) { RETURN_LANES(a.at[i] - b.at[i]); }
static CYTHON_INLINE Lanes lanes_masked(Lanes a, Lanes b) { RETURN_LANES(a.at[i] & b.at[i]); }
static CYTHON_INLINE Lanes lanes_max(Lanes a, Lanes b) { RETURN_LANES(a.at[i] > b.at[i] ? a.at[i] : b.at[i]); }
static CYTHON_INLINE Lanes lanes_above(Lanes a, Lanes b) { RETURN_LANES(-(a.at[i] > b.at[i])); }

static CYTHON_INLINE Lanes interleaved(unsigned long long even, unsigned long long odd) {
    RETURN_LANES((i & 1 ? odd : even) >> 16 * (i >> 1));
}

static CYTHON_INLINE Int lane_bits(Lanes low, Lanes high) {
    Int bits = 0;
    for (int i = 0; i < 8; i++) bits |= (low.at[i] & 1 << i) | (high.at[i] & 256 << i);
    return bits;
}

static CYTHON_INLINE unsigned long long lane_bytes(Lanes lanes) {
    unsigned long long bytes = 0;
    for (int i = 0; i < 8; i++) bytes |= (unsigned long long)lanes.at[i] << 8 * i;
    return bytes;
}

#endif
