from fractions import Fraction

import cfinite
import pytest
from cfinite import Polynomial, RationalFunction, x


def test_numbers_mix_in_on_either_side():
    half = Fraction(1, 2)
    assert 1 - x / 2 == Polynomial([1, -half]) == half * (2 - +x) == -(x - 2) // 2
    assert (1 / x, 3 % x, sum([x, x], 1)) == (x**-1, 3, Polynomial("2x+1"))
    assert type(x / 2) is Polynomial and type(x / x) is RationalFunction
    assert (x**2)(x + 1)(2) == 9 and (x**2)(1 / x) == (1 / x)(x**2) and (1 / x)("2/3") == 3 * half
    assert list(x**2 - 1) == [-1, 0, 1] and (x[5], (x - x).degree, bool(x - x)) == (0, None, False)


def test_equal_values_have_one_hash():
    assert len({Polynomial(3), 3, 3 * x / x}) == len({x / 2, x**2 / (2 * x)}) == 1
    assert x != 0.5 and x != "x" and Polynomial(2) == 2.0


@pytest.mark.parametrize(
    "divide", [lambda: x / 0, lambda: x // 0, lambda: divmod(x, x - x), lambda: (1 / x)(0)]
)
def test_division_by_zero(divide):
    with pytest.raises(ZeroDivisionError) as caught:
        divide()
    assert isinstance(caught.value, cfinite.UndefinedError)


def test_what_is_no_operand():
    for operate in (lambda: x + "1", lambda: x * 0.5, lambda: x**0.5, lambda: x // (1 / x)):
        with pytest.raises(TypeError):
            operate()


def test_repeated_squaring_meets_the_limits():
    f = x + 1
    with cfinite.limits(memory=10**6), pytest.raises(cfinite.LimitError):
        for _ in range(14):
            f *= f


def test_a_repr_reads_back():
    for value in (x**3 / 7 - 1, x / (1 - x), cfinite.sequence("F(n)/2"), cfinite.sequence("n!")):
        assert eval(repr(value), vars(cfinite)) == value
