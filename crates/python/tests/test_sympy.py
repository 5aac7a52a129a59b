"""Agreement with SymPy, on seeded input."""

from fractions import Fraction

import cfinite
import pytest
import sympy
from cfinite import CFinite, Chain, Polynomial, RationalFunction
from sympy.abc import n, t, x


def random_polynomial(rng, degree):
    lower = [Fraction(rng.randint(-9, 9), rng.randint(1, 3)) for _ in range(degree)]
    return Polynomial([*lower, rng.randint(1, 4)])


def test_polynomials(rng):
    common = random_polynomial(rng, 2)
    f, g = (common * random_polynomial(rng, degree) for degree in (4, 2))
    a, b = (sympy.Poly(it.to_sympy(), x, domain="QQ") for it in (f, g))
    assert (f * g, f.gcd(g), f.lcm(g)) == tuple(map(Polynomial, (a * b, a.gcd(b), a.lcm(b))))
    assert divmod(f, g + 1) == tuple(map(Polynomial, a.div(b + 1)))
    assert (f.derivative(), f.integral()) == (Polynomial(a.diff()), Polynomial(a.integrate()))
    assert (f.resultant(g + 1), f.discriminant()) == (a.resultant(b + 1), a.discriminant())
    assert set(f.factor().factors) == {(Polynomial(p), k) for p, k in a.factor_list()[1]}
    assert sympy.expand(f.factor().to_sympy() - a.as_expr()) == 0
    roots = [root for root, times in f.real_roots(25) for _ in range(times)]
    for ours, theirs in zip(roots, a.real_roots(), strict=True):
        assert abs(sympy.Rational(str(ours)) - theirs.evalf(40)) < 1e-22
    assert RationalFunction(sympy.cancel(a.as_expr() / b.as_expr())) == f / g
    assert sympy.cancel((f / g).to_sympy(t) - (a.as_expr() / b.as_expr()).subs(x, t)) == 0
    assert Polynomial.interpolate({k: a(k) for k in range(7)}) == f


def test_guesses_and_closed_forms(rng):
    order = rng.randint(1, 3)
    signature = [*(rng.randint(-3, 3) for _ in range(order - 1)), rng.choice([-2, -1, 1, 3])]
    terms = CFinite.from_recurrence(signature, range(1, order + 1))[: 2 * order + 4]
    guess = cfinite.guess(terms)
    assert guess.signature == sympy.sequence(terms, (n, 0, 99)).find_linear_recurrence(len(terms))
    form = guess.closed_form().to_sympy()
    assert sympy.simplify(form.subs(n, 11).doit()) == guess[11]
    equation, values = guess.to_sympy()
    a = sympy.Function("a")
    assert values == {a(k): terms[k] for k in range(len(values))}
    assert equation.subs(n, order).subs({a(k): terms[k] for k in range(order + 1)}) == sympy.true


@pytest.mark.parametrize(
    "text",
    ["floor(n/3)", "F(n)", "1/(1-x-x^3)", "n!/2^n", "C(2n,n)", "a(n) = (n^2+1)a(n-1), a(0) = 1"],
)
def test_formulas_evaluate_in_sympy(text):
    s = cfinite.sequence(text)
    form = s.closed_form() if isinstance(s, CFinite) else s.product_formula()
    assert abs(sympy.N(form.to_sympy(t).subs(t, 7).doit() - s[7], 30)) < 1e-15
    if leading := s.asymptotics():
        assert abs(leading.to_sympy().subs(n, 900) / s[900] - 1) < 0.01


def test_expressions_are_formulas():
    assert cfinite.sequence(sympy.binomial(2 * n, n) / 4**n)[:3] == [1, 0.5, 0.375]
    assert cfinite.check([0, 1, 4, 9], n**2)
    assert cfinite.prove(sympy.Eq(sympy.fibonacci(2 * n), sympy.fibonacci(n) * sympy.lucas(n)))
    assert t + cfinite.x == t + x
    equation, values = cfinite.sequence("2^n + 1").to_sympy()
    assert sympy.rsolve(equation, sympy.Function("a")(n), values) == 2**n + 1
    with cfinite.limits(memory=10**6), pytest.raises(sympy.SympifyError):
        sympy.sympify(cfinite.sequence("F(n)"))
    with pytest.raises(TypeError, match="float"):
        Polynomial(x / 3.0)


def test_mean_lengths(rng):
    weights = [[rng.randint(1, 5) for _ in range(5)] for _ in range(4)]
    rows = [[Fraction(weight, sum(row)) for weight in row] for row in weights]
    chain = Chain.from_matrix([*rows, [0, 0, 0, 0, 1]])
    means = (sympy.eye(4) - sympy.Matrix(rows)[:, :4]).solve(sympy.ones(4, 1))
    assert [chain.length(start).mean() for start in range(4)] == list(means)
