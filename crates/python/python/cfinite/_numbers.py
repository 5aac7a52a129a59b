"""Fractions without a gcd, which Python would take in quadratic time."""

from fractions import Fraction
from numbers import Rational
from typing import Any


class _LowestTerms:
    __slots__ = ("denominator", "numerator")
    numerator: int
    denominator: int


Rational.register(_LowestTerms)


def from_lowest_terms(numerator: int, denominator: int) -> Fraction:
    """`Fraction` copies the parts of any `Rational`, which promises that they are coprime."""
    parts: Any = _LowestTerms()
    parts.numerator, parts.denominator = numerator, denominator
    return Fraction(parts)
