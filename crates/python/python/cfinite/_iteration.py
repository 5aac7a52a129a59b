"""The terms of a sequence without end, a block at a time."""

from collections.abc import Iterator
from fractions import Fraction

from ._native import Sequence, afford

# A block repays the jump to its start, and stays at about 16 MB.
LEAST_BLOCK = 16
BLOCK_BITS = 2**27
OBJECT_BITS = 512


def iterate(sequence: Sequence) -> Iterator[int | Fraction]:
    """The caller may be keeping the terms, so together they are held to the limit on memory."""
    start, count, total_bits = sequence.offset, LEAST_BLOCK, 0
    while True:
        block = sequence.terms(count, start=start)
        yield from block
        bits = OBJECT_BITS + max(
            term.numerator.bit_length() + term.denominator.bit_length()
            for term in block[-LEAST_BLOCK:]
        )
        start, total_bits = start + count, total_bits + count * bits
        afford(total_bits / 8)
        count = max(LEAST_BLOCK, min(2 * count, BLOCK_BITS // bits))
