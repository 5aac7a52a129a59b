"""The terms of a sequence without end, a block at a time."""

from collections.abc import Iterator
from fractions import Fraction

from ._native import Sequence

# A block repays the jump to its start, and stays at about 16 MB.
LEAST_BLOCK = 16
BLOCK_BITS = 2**27
OBJECT_BITS = 512


def iterate(sequence: Sequence) -> Iterator[int | Fraction]:
    start, count = sequence.offset, LEAST_BLOCK
    while True:
        block = sequence.terms(count, start=start)
        yield from block
        longest = max(
            term.numerator.bit_length() + term.denominator.bit_length()
            for term in block[-LEAST_BLOCK:]
        )
        start += count
        count = max(LEAST_BLOCK, min(2 * count, BLOCK_BITS // (longest + OBJECT_BITS)))
