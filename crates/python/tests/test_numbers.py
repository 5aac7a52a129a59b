import itertools
import sys
from decimal import Decimal
from fractions import Fraction
from numbers import Rational

import cfinite
import gmpy2
import numpy
import pytest
import sympy
from cfinite import FirstTo, PileGame, Polynomial, guess

FIBONACCI = [0, 1, 1, 2, 3, 5, 8, 13]


def through(number):
    return Polynomial([1, number])[1]


@pytest.mark.parametrize("bits", [0, 7, 8, 31, 32, 63, 64, 65, 127, 128, 100_000])
def test_integers_cross_unchanged(bits):
    for value in (sign * 2**bits + step for sign in (1, -1) for step in (-1, 0, 1)):
        assert type(through(value)) is int and through(value) == value


def test_long_fractions_take_no_gcd_in_python(monkeypatch):
    value = Fraction(-(3**30_000), 2**40_000)
    monkeypatch.setattr("math.gcd", None)
    found = through(value)
    assert (type(found), found.numerator, found.denominator) == (Fraction, -(3**30_000), 2**40_000)


@pytest.mark.parametrize(
    "kind", [numpy.int8, numpy.uint64, sympy.Integer, gmpy2.mpz, float, numpy.float64, str, Decimal]
)
def test_other_integers(kind):
    assert guess(map(kind, FIBONACCI)) == guess(FIBONACCI)


def test_other_fractions_and_indices():
    class AsInSage:
        def numerator(self):
            return -3

        def denominator(self):
            return 4

    Rational.register(AsInSage)
    for value in (sympy.Rational(-3, 4), gmpy2.mpq(-3, 4), "-3/4", Decimal("-.75"), AsInSage()):
        assert through(value) == Fraction(-3, 4)
    fibonacci = guess(numpy.array(FIBONACCI))
    assert [fibonacci[kind(10)] for kind in (numpy.int64, sympy.Integer, gmpy2.mpz)] == [55] * 3
    assert through(numpy.uint64(2**64 - 1)) == 2**64 - 1
    assert numpy.int64(2) * fibonacci == fibonacci + fibonacci


@pytest.mark.parametrize(
    "term", [0.5, 2.0**53, -(2.0**53), float("nan"), float("inf"), numpy.float32(3), sympy.Float(3)]
)
def test_a_float_that_may_be_rounded_is_no_term(term):
    with pytest.raises(TypeError, match="Fraction"):
        guess([1, term])


def test_a_float_chance_is_the_decimal_that_it_prints_as():
    assert through(2.0**53 - 1) == 2**53 - 1
    for chance in (0.1, numpy.float32(0.1), numpy.float64(0.1), "10%", (1, 10), Decimal("0.1")):
        assert FirstTo(1, chance).win_probability() == Fraction(1, 10)
    assert FirstTo(1, 1e-7).win_probability() == Fraction(1, 10**7)
    with pytest.raises(cfinite.InvalidInputError, match=r"Fraction\(1, 6\)"):
        PileGame({step: 1 / 6 for step in range(1, 7)}, 10)
    for chance in (float("nan"), float("inf"), 1.5, -0.1):
        with pytest.raises(cfinite.InvalidInputError):
            FirstTo(1, chance)


@pytest.mark.parametrize(
    "terms", [{0: 1, 1: 1}, {1, 2}, b"1,1,2", numpy.eye(3, dtype=int), [[1, 2]], [None], 5]
)
def test_what_is_no_list_of_terms(terms):
    with pytest.raises(TypeError):
        guess(terms)


def test_endless_terms_are_refused():
    with cfinite.limits(degree=5000), pytest.raises(cfinite.LimitError):
        guess(itertools.count())
    with cfinite.limits(memory=10**7), pytest.raises(cfinite.LimitError):
        guess(itertools.repeat(2**100_000))
    with pytest.raises(cfinite.InvalidInputError, match="endless"):
        guess(guess(FIBONACCI))


@pytest.mark.skipif(not hasattr(sys, "get_int_max_str_digits"), reason="there is no limit")
def test_text_passes_the_limit_on_digits():
    large = 10**5000
    assert str(Polynomial(large)) == "1" + "0" * 5000
    assert Polynomial(large).to_sympy() == large
    form = cfinite.CFinite.from_recurrence([2], [large + 1]).closed_form()
    assert form.to_sympy().subs("n", 1) == 2 * large + 2
