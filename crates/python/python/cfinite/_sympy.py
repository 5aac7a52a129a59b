"""To and from SymPy. This module is imported only when a result is converted."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

import sympy

# Python refuses longer decimal literals, but no hexadecimal ones.
LONG_INTEGER = re.compile(r"(?<![\w.])\d{600,}(?![\w.])")


def text(expression: Any) -> str:
    """An expression as the readers of formulas take it."""
    if expression.has(sympy.Float):
        raise TypeError(f"{expression} has a float, and this needs exact numbers: use Rational")
    if isinstance(expression, sympy.Equality):
        return f"{expression.lhs} = {expression.rhs}"
    return str(expression.as_expr() if isinstance(expression, sympy.Poly) else expression)


def number(value: int | Fraction) -> Any:
    return sympy.Rational(value.numerator, value.denominator)


def polynomial(coefficients: Sequence[int | Fraction], symbol: Any) -> Any:
    x = sympy.Symbol("x") if symbol is None else symbol
    return sympy.Add(*(number(c) * x**power for power, c in enumerate(coefficients) if c))


def recurrence(
    coefficients: Sequence[Sequence[int]],
    initial: Sequence[int | Fraction],
    offset: int,
    symbol: Any,
) -> tuple[Any, dict[Any, Any]]:
    a, n = sympy.Function("a"), sympy.Symbol("n") if symbol is None else symbol
    rule = sympy.Add(*(polynomial(p, n) * a(n - back) for back, p in enumerate(coefficients)))
    return sympy.Eq(rule, 0), {a(k): number(term) for k, term in enumerate(initial, offset)}


def formula(code: str, symbol: Any) -> Any:
    """Runs code that the library wrote in its SymPy notation."""
    n = sympy.Symbol("n") if symbol is None else symbol
    names = {**vars(sympy), "n": n}
    return sympy.sympify(eval(LONG_INTEGER.sub(lambda it: hex(int(Decimal(it[0]))), code), names))


def product(constant: int | Fraction, factors: Sequence[Any]) -> Any:
    """SymPy would multiply a number into a lone sum."""
    return sympy.Mul(*[number(constant)] * (constant != 1), *factors, evaluate=False)
