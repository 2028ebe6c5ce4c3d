"""The interpreted form of the C types and instructions in `native.pxi` and the headers beside it."""

from typing import Protocol, TypeAlias, TypeVar

Word: TypeAlias = int  # 64 bits, unsigned
Int: TypeAlias = int  # 64 bits, signed
Wide: TypeAlias = int  # WIDE_BITS bits, signed
Flag: TypeAlias = int  # a C int that is 0 or 1
Real: TypeAlias = float  # a C double
Lanes: TypeAlias = int  # eight numbers below 2 ** 15, in 16 bits each; or a mask, whose lanes are full or 0
Item = TypeVar("Item")


class Buffer(Protocol[Item]):
    """Compiled, `Buffer[Word]` is the memoryview `Word[::1]`."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Item: ...
    def __setitem__(self, index: int, item: Item, /) -> None: ...


class Matrix(Protocol[Item]):
    """Compiled, `Matrix[Word]` is the memoryview `Word[:, ::1]`."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: tuple[int, int], /) -> Item: ...
    def __setitem__(self, index: tuple[int, int], item: Item, /) -> None: ...


WIDE_BITS = 128
_EACH_LANE = 0x0001_0001_0001_0001_0001_0001_0001_0001
_OWN_BITS = 0x0080_0040_0020_0010_0008_0004_0002_0001


def unwritten_bytes(count: Int) -> bytearray:
    """Compiled, they hold whatever the memory held before."""
    return bytearray(count)


def lowest_bit(word: Word) -> Int:
    """The index of the lowest bit of a word that is not 0."""
    return (word & -word).bit_length() - 1


def highest_bit(word: Word) -> Int:
    """The index of the highest bit of a word that is not 0."""
    return word.bit_length() - 1


def low_half(number: Wide) -> Word:
    return number & 0xFFFFFFFFFFFFFFFF


def high_half(number: Wide) -> Word:
    return low_half(number >> 64)


def join_halves(high: Word, low: Word) -> Wide:
    return (high << 64 | low) - (high >> 63 << 128)


def exponential(power: Real) -> Real:
    """To six digits, for powers within 10. The C library's last digit would differ between machines."""
    part = max(power, -700) / 1024
    growth = 1 + part * (1 + part * (0.5 + part * (1 / 6)))
    for _ in range(10):
        growth *= growth
    return growth


def in_fastest_form(call: Real) -> Real:
    """Compiled, the call that is its argument runs with AVX2 and BMI2 where the processor has them."""
    return call


def add_rows(
    sums: list[int], start: list[int], weights: Buffer[int], rows: list[int], first: Int, end: Int
) -> None:
    """`start` plus the rows of weights that `rows[first:end]` name, in 16 bits."""
    width, added = len(sums), rows[first:end]
    for unit in range(width):
        sums[unit] = _as_short(start[unit] + sum([weights[width * row + unit] for row in added]))


def swap_rows(sums: list[int], weights: Buffer[int], old: list[int], new: list[int], count: Int) -> None:
    """Take so many rows of weights out of the sums, and put others in."""
    add_rows(sums, sums, weights, new, 0, count)
    width = len(sums)
    for unit in range(width):
        sums[unit] = _as_short(sums[unit] - sum([weights[width * row + unit] for row in old[:count]]))


def _as_short(number: int) -> int:
    return (number + 0x8000) % 0x10000 - 0x8000


def weigh_units(totals: list[int], sums: list[int], top: Int, weights: Buffer[int], first: Int) -> None:
    """Weighted totals of the sums, each clipped to 0 and `top`.

    The weights go by pair of sums, then by total, then by sum within the pair.
    """
    count = len(totals)
    active = [
        (first + count * (unit - unit % 2) + unit % 2, min(each, top))
        for unit, each in enumerate(sums)
        if each > 0
    ]
    for total in range(count):
        totals[total] = sum([each * weights[column + 2 * total] for column, each in active])


def each_lane(number: Int) -> Lanes:
    return number * _EACH_LANE


def interleaved(even: Word, odd: Word) -> Lanes:
    """The four lanes of each word, by turns."""
    return sum((even >> at & 0xFFFF | (odd >> at & 0xFFFF) << 16) << 2 * at for at in (0, 16, 32, 48))


def lanes_added(first: Lanes, second: Lanes) -> Lanes:
    return first + second


def lanes_counted(counts: Lanes, mask: Lanes) -> Lanes:
    """One more in the lanes of the mask."""
    return counts + (mask & _EACH_LANE)


def lanes_masked(lanes: Lanes, mask: Lanes) -> Lanes:
    return lanes & mask


def lanes_above(first: Lanes, second: Lanes) -> Lanes:
    """A mask of the lanes in which the first is the greater."""
    return ((first + 0x7FFF * _EACH_LANE - second) >> 15 & _EACH_LANE) * 0xFFFF


def lanes_max(first: Lanes, second: Lanes) -> Lanes:
    return second ^ (first ^ second) & lanes_above(first, second)


def lane_bytes(lanes: Lanes) -> Word:
    """A byte for each lane, where all are below 256."""
    return int.from_bytes(lanes.to_bytes(16, "little")[::2], "little")


def lane_bits(low: Lanes, high: Lanes) -> Int:
    """A bit for each lane of two masks."""
    return (low & _OWN_BITS | (high & _OWN_BITS) << 8) * _EACH_LANE >> 112 & 0xFFFF


def lock_word(words: Buffer[Word], place: Int) -> None:
    """Change a word from 0 to 1, as one step. Interpreted, no two threads share a word."""
    assert not words[place]
    words[place] = 1


def unlock_word(words: Buffer[Word], place: Int) -> None:
    words[place] = 0
