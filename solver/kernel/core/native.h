/* What native.pxi declares. Only instructions that every 64-bit processor has. */

typedef long long Int;

#ifdef _MSC_VER
#include <intrin.h>
static inline long long lowest_bit(unsigned long long word) {
    unsigned long index;
    _BitScanForward64(&index, word);
    return index;
}
static inline long long highest_bit(unsigned long long word) {
    unsigned long index;
    _BitScanReverse64(&index, word);
    return index;
}
#else
#define lowest_bit(word) ((long long)__builtin_ctzll(word))
#define highest_bit(word) ((long long)(63 ^ __builtin_clzll(word)))
#endif

#define unwritten_bytes(count) PyByteArray_FromStringAndSize(NULL, count)

#define low_half(number) ((unsigned long long)(number))
#ifdef __SIZEOF_INT128__
typedef __int128 Wide;
#define WIDE_BITS 128
#define high_half(number) ((unsigned long long)((number) >> 64))
#define join_halves(high, low) ((Wide)((unsigned __int128)(high) << 64 | (low)))
#else
typedef long long Wide;
#define WIDE_BITS 64
#define high_half(number) ((unsigned long long)((number) >> 63))
#define join_halves(high, low) ((Wide)(low))
#endif

static CYTHON_INLINE double exponential(double power) {
    const double part = (power < -700 ? -700 : power) / 1024;
    double growth = 1 + part * (1 + part * (0.5 + part * (1.0 / 6)));
    for (int squarings = 0; squarings < 10; squarings++) growth *= growth;
    return growth;
}

/* A lock is held for microseconds, so a thread spins for it. It yields, as the holder may have no core. */
#define word_at(view, place) ((volatile long long *)(view).data + (place))
#ifdef _MSC_VER
#define lock_word(view, place) while (_InterlockedExchange64(word_at(view, place), 1))
#define unlock_word(view, place) _InterlockedExchange64(word_at(view, place), 0)
#else
#include <sched.h>
#define lock_word(view, place)                                                              \
    for (int tries = 1; __atomic_exchange_n(word_at(view, place), 1, __ATOMIC_ACQUIRE); tries++) \
        if (tries % 256 == 0) sched_yield()
#define unlock_word(view, place) __atomic_store_n(word_at(view, place), 0, __ATOMIC_RELEASE)
#endif
