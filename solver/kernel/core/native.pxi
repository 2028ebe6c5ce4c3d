# The compiled form of native.py.

ctypedef unsigned long long Word
ctypedef bint Flag
ctypedef double Real

cdef extern from "native.h" nogil:
    # The header has the true sizes. Cython needs only to rank Wide above Int, or it would narrow.
    # It would convert a Py_ssize_t by that type's own size, which is 32 bits in WebAssembly.
    ctypedef long Int
    ctypedef long long Wide
    const int WIDE_BITS
    Int lowest_bit(Word word)
    Int highest_bit(Word word)
    Word low_half(Wide number)
    Word high_half(Wide number)
    Wide join_halves(Word high, Word low)
    Real exponential(Real power)
    void lock_word(Word[::1] words, Int place)
    void unlock_word(Word[::1] words, Int place)

cdef extern from "native.h":
    object unwritten_bytes(Int count)

cdef extern from "lanes.h" nogil:
    ctypedef struct Lanes:
        pass
    Lanes each_lane(Int number)
    Lanes interleaved(Word even, Word odd)
    Lanes lanes_added(Lanes first, Lanes second)
    Lanes lanes_masked(Lanes lanes, Lanes mask)
    Lanes lanes_counted(Lanes counts, Lanes mask)
    Lanes lanes_max(Lanes first, Lanes second)
    Lanes lanes_above(Lanes first, Lanes second)
    Int lane_bits(Lanes low, Lanes high)
    Word lane_bytes(Lanes lanes)

cdef extern from "units.h" nogil:
    void add_rows(short *sums, short *start, short[::1] weights, int *rows, Int first, Int end)
    void swap_rows(short *sums, short[::1] weights, int *old, int *new, Int count)
    void weigh_units(int *totals, short *sums, Int top, short[::1] weights, Int first)
    Real in_fastest_form(Real call)
