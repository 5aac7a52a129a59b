"""The inputs of the comparison. A case is an operation, and lines of integers for it.

The suite `sizes` has the sizes that callers mostly have, `algebra` has modular polynomials, series,
roots and matrices, `jobs` has large work on sequences and games, and `scripts` has work that is
usually done in Python.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import comb, prod
from pathlib import Path
from random import Random
from typing import Any

import boards
from flint import ctx, fmpq, fmpq_series, fmpz, fmpz_poly, fmpz_series, nmod_poly

X = fmpz_poly([0, 1])
BILLION_AND_SEVEN, TRANSFORM_PRIME, LONG_PRIME = 10**9 + 7, 998_244_353, 2**60 - 93
# The steps of a pile game, and their weights.
FAIR, UP_TWO = [[1, -1], [1, 1]], [[2, -1], [1, 2]]

# Each line is a list of integers, or a polynomial.
Lines = Iterable[Any]
Maker = Callable[..., Lines]


class Draw(Random):
    def integers(self, count: int, bits: int) -> list[int]:
        """Nonzero, and of either sign."""
        return [self.choice((-1, 1)) * self.randrange(1, 2 ** (bits - 1)) for _ in range(count)]

    def polynomial(self, degree: int, bits: int) -> fmpz_poly:
        return fmpz_poly(self.integers(degree + 1, bits))

    def function(self, order: int, bits: int = 4, constant: int = 1) -> list[fmpz_poly]:
        """The numerator and denominator of a sequence of this order."""
        return [self.polynomial(order - 1, 4), fmpz_poly([constant, *self.integers(order, bits)])]

    def residues(self, count: int, modulus: int) -> list[int]:
        return [self.randrange(1, modulus) for _ in range(count)]


@dataclass(frozen=True)
class Case:
    operation: str
    label: str
    make: Callable[[Draw], Lines]

    @property
    def name(self) -> str:
        return f"{self.operation} {self.label}"

    def write(self, path: Path, seed: int) -> None:
        with path.open("w") as file:
            for line in self.make(Draw(f"{self.name} {seed}")):
                numbers = line.coeffs() if isinstance(line, fmpz_poly) else line
                print(*(f"{int(number):x}" for number in numbers), file=file)


def family(operation: str, label: str, make: Maker, *sizes: Any) -> Iterator[Case]:
    """A case for each size, which is a value or a tuple for `make` and for the `label`."""
    for size in sizes:
        values = size if isinstance(size, tuple) else (size,)
        yield Case(operation, label.format(*values), partial(call_with, make, values))


def call_with(make: Maker, values: Sequence[Any], draw: Draw) -> Lines:
    return make(draw, *values)


def polynomials(draw: Draw, *shapes: int) -> Lines:
    """One for each degree and count of bits."""
    return map(draw.polynomial, shapes[::2], shapes[1::2])


def pair(draw: Draw, degree: int, bits: int) -> Lines:
    return polynomials(draw, degree, bits, degree, bits)


def with_common_half(draw: Draw, degree: int, bits: int) -> Lines:
    common = draw.polynomial(degree // 2, bits)
    return [common * f for f in pair(draw, degree // 2, bits)]


def multiple_and_divisor(draw: Draw, degree: int, bits: int) -> Lines:
    f, g = pair(draw, degree, bits)
    return [f * g, g]


def polynomial_cases() -> Iterator[Case]:
    shape = "{}x{}b"
    yield from family("mul", shape, pair, *product((4, 16, 50, 200), (8, 64)))
    yield from family("mul", shape, pair, (16, 1000), (50, 256), (200, 1000), (1000, 8))
    yield from family("mul", shape, pair, (10**5, 8), (2000, 256), (100, 20000), (1000, 3000))
    lopsided = [(10**5, 8, 3, 8), (10**5, 64, 10, 64), (10**5, 64, 300, 64)]
    lopsided += [(2000, 10000, 2000, 8), (2000, 10000, 5, 8)]
    yield from family("mul", "{}x{}b by {}x{}b", polynomials, *lopsided)
    yield from family("gcd", shape, with_common_half, (4, 8), (16, 8), *product((50, 200), (8, 64)))
    yield from family("gcd", shape, with_common_half, (20, 1000), (200, 1000), (10, 30000))
    yield from family("gcd", "coprime " + shape, pair, (4, 8), (50, 8))
    sizes = [(10, 8), (100, 8), (100, 64), (5000, 64), (200, 2000)]
    yield from family("divexact", "by " + shape, multiple_and_divisor, *sizes)
    yield from family(
        "divrem",
        "by " + shape,
        lambda draw, degree, bits: polynomials(draw, 2 * degree, bits, degree, bits),
        *[(10, 8), (100, 8), (1000, 8), (200, 64)],
    )
    yield Case(
        "divrem",
        "monic by 1000x8b",
        lambda draw: [draw.polynomial(2000, 8), [*draw.integers(1000, 8), 1]],
    )
    yield from family("divrem", "exact by " + shape, multiple_and_divisor, (1000, 64))
    sizes = [(4, 8), (16, 8), (50, 64), (200, 64)]
    yield from family("resultant", shape, pair, *sizes, (1000, 8), (10, 10000), (3, 100000))
    yield from family("xgcd", shape, pair, *sizes, (200, 8), (5, 10000))
    yield from family(
        "compose",
        "{}x64b at {}",
        lambda draw, degree, inner: [draw.polynomial(degree, 64), inner],
        *[(10, X + 1), (100, X + 1), (1000, X + 1), (5000, X + 1), (2000, 9 * X)],
    )
    yield from family("compose", shape, pair, (5, 8), (40, 8))
    yield from family(
        "pow",
        "{} sides to {}",
        lambda _, sides, exponent: [[1] * sides, [exponent]],
        *[(2, 10000), (6, 2000), (6, 20)],
    )
    yield from family(
        "evaluate",
        "{}x{}b at {}",
        lambda draw, degree, bits, point: [draw.polynomial(degree, bits), [point]],
        *[(20, 8, 3), (10000, 64, 12345)],
    )
    yield from family("ratadd", shape, lambda draw, *s: polynomials(draw, *4 * s), (3, 8), (30, 8))


def factoring_cases() -> Iterator[Case]:
    sizes = [(4, 8), (20, 8), (100, 8), (500, 8), (50, 1000)]
    yield from family("factor", "{}x{}b", polynomials, *sizes)
    yield from family(
        "factor",
        "{} of {}x{}b",
        lambda draw, count, *shape: [prod(polynomials(draw, *count * shape))],
        *[(2, 2, 4), (3, 4, 8), (2, 100, 64), (20, 10, 8), (100, 1, 16), (100, 3, 8), (4, 5, 3000)],
    )
    sparse = [X**12 - 1, X**720 - 1, X**5040 - 1, X**720 - 2, X**500 + X + 1]
    yield from family("factor", "{}", lambda _, f: [f], *sparse)
    hard = fmpz_poly.swinnerton_dyer
    yield from family("factor", "Swinnerton-Dyer {}", lambda _, n: [hard(n)], 4, 6, 7, 8)
    yield Case("factor", "Swinnerton-Dyer 6 and 7", lambda _: [(hard(6) * hard(7))(X + 1)])
    yield Case("factor", "Chebyshev 360", lambda _: [fmpz_poly.chebyshev_t(360)])
    yield Case("factor", "Wilkinson 200", lambda _: [prod(X - k for k in range(1, 201))])
    yield Case("factor", "powers", lambda d: [d.polynomial(5, 8) ** 30 * d.polynomial(7, 8) ** 20])


def rows(draw: Draw, size: int, bits: int, extra: int = 0) -> Lines:
    return [draw.integers(size, bits) for _ in range(size + extra)]


def polynomial_system(draw: Draw, size: int, degree: int) -> Lines:
    return [[size], *polynomials(draw, *size * (size + 1) * (degree, 8))]


def matrix_cases() -> Iterator[Case]:
    sizes = [(5, 8), (20, 8), (50, 8), (100, 8), (200, 8), (50, 256)]
    yield from family("matrix.det", "{}x{}b", rows, *sizes)
    yield from family("matrix.solve", "{}x{}b", partial(rows, extra=1), *sizes)
    sizes = [(5, 2), (20, 1), (40, 1)]
    yield from family("polymatrix.det", "{} of degree {}", polynomial_system, *sizes, (60, 1))
    yield from family("polymatrix.solve", "{} of degree {}", polynomial_system, *sizes)


def terms_of(function: Sequence[fmpz_poly], count: int) -> Lines:
    """The numerators, and the denominators."""
    ctx.cap = count
    numerator, denominator = function
    series = fmpz_series if denominator[0] == 1 else fmpq_series
    terms = list(map(fmpq, (series(numerator.coeffs()) / series(denominator.coeffs())).coeffs()))
    terms += [fmpq(0)] * (count - len(terms))
    return [[term.p for term in terms], [term.q for term in terms]]


def guess(draw: Draw, order: int, bits: int = 4) -> Lines:
    return terms_of(draw.function(order, bits), 2 * order + 10)


def guess_from_fractions(draw: Draw, order: int, bits: int) -> Lines:
    return terms_of(draw.function(order, bits, 2 + draw.getrandbits(bits - 1)), 2 * order + 10)


def guess_from_chances(draw: Draw, order: int) -> Lines:
    terms = [fmpq(term, fmpz(6) ** k) for k, term in enumerate(next(iter(guess(draw, order))))]
    return [[term.p for term in terms], [term.q for term in terms]]


def guess_modulo(draw: Draw, order: int, prime: int = BILLION_AND_SEVEN) -> Lines:
    count = 2 * order + 10
    numerator, denominator = (
        nmod_poly([1, *draw.residues(degree, prime)], prime) for degree in (order - 1, order)
    )
    return [numerator.mul_low(denominator.inverse_series_trunc(count), count).coeffs(), [prime]]


def far_residue(draw: Draw, order: int, prime: int = BILLION_AND_SEVEN) -> Lines:
    """The signature, the starting values, the index and the modulus."""
    return [draw.residues(order, prime), draw.residues(order, prime), [10**18], [prime]]


def fibonacci(_: Draw, index: int) -> Lines:
    return [X, 1 - X - X * X, [index]]


def far_term(draw: Draw, order: int, index: int, constant: int = 1) -> Lines:
    return [*draw.function(order, constant=constant), [index]]


def holonomic(draw: Draw, order: int, degree: int, bits: int = 4) -> Lines:
    """The terms, and the shape, which only the peer is told."""
    rule, terms = list(polynomials(draw, *order * (degree, bits))), draw.integers(order, 4)
    for n in range(order, (order + 1) * (degree + 2) + 40):
        terms.append(sum(f(n) * terms[n - lag] for lag, f in enumerate(rule, 1)))
    return [terms, [order, degree]]


def apery(_: Draw) -> Lines:
    terms = [sum((comb(n, k) * comb(n + k, k)) ** 2 for k in range(n + 1)) for n in range(30)]
    return [terms, [2, 3]]


def sequence_cases() -> Iterator[Case]:
    sizes = [(2, 50), (10, 1000), (2, 20000), (100, 5000), (2000, 4000)]
    yield from family("expand", "order {} to {}", far_term, *sizes)
    yield from family("expand", "order {} to {} over {}", far_term, (3, 50, 6), (10, 2000, 6))
    yield Case(
        "expand", "partitions", lambda _: [[1], prod(1 - X**k for k in range(1, 11)), [10**5]]
    )
    sizes = [(2, 4), (5, 4), (10, 4), (100, 4), (10, 64), (50, 256), (10, 1000), (30, 3000)]
    yield from family("guess", "order {}x{}b", guess, *sizes, (3, 100000))
    sizes = [(3, 4), (10, 64), (20, 1000)]
    yield from family("guess", "fractions {}x{}b", guess_from_fractions, *sizes)
    yield Case("guess", "order 2 from 5000", lambda _: terms_of([X + 2, 1 - X - X * X], 5000))
    yield from family("guessmod", "order {}", guess_modulo, 5, 100, 20000)
    yield from family("termmod", "order {}", far_residue, 2, 10, 100, 5000)
    yield from family("term", "Fibonacci {}", fibonacci, 100, 10**4, 10**6)
    yield from family("term", "order {} at {}", far_term, (5, 1000), (50, 10**5))
    yield Case("holonomic", "Apery", apery)
    shapes = [(4, 8, 4), (5, 10, 1000), (20, 30, 4), (40, 5, 4)]
    yield from family("holonomic", "({}, {})x{}b", holonomic, *shapes)


def moves(targets: Iterable[int], weights: Iterable[int]) -> list[int]:
    return [number for move in zip(targets, weights, strict=True) for number in move]


def dense_chain(draw: Draw, states: int, same_total: bool) -> Lines:
    weights = [1 + state % 9 for state in range(states + 1)]
    pick = draw.sample if same_total else draw.choices
    return [moves(range(states + 1), pick(weights, k=states + 1)) for _ in range(states)]


def grid_chain(draw: Draw, side: int, weights: Sequence[int]) -> Lines:
    def state(i: int, j: int) -> int:
        return side * side if side in (i, j) else max(i, 0) * side + max(j, 0)

    for i, j in product(range(side), repeat=2):
        neighbours = [state(i + 1, j), state(i - 1, j), state(i, j + 1), state(i, j - 1)]
        yield moves(neighbours, draw.sample(weights, 4))


def tangled_chain(draw: Draw, states: int) -> Lines:
    return [moves([s + 1, *draw.choices(range(states), k=3)], [1] * 4) for s in range(states)]


def chain_cases() -> Iterator[Case]:
    yield from family("chain", "dense {}", partial(dense_chain, same_total=True), 50, 200, 400, 800)
    uneven = partial(dense_chain, same_total=False)
    yield from family("chain", "dense {} with own denominators", uneven, 50, 100, 200)
    yield from family(
        "chain", "grid {0}x{0}", partial(grid_chain, weights=(1, 2, 3, 4)), 15, 30, 45
    )
    yield from family("chain", "fair grid {0}x{0}", partial(grid_chain, weights=(1, 1, 1, 1)), 45)
    yield from family("chain", "tangle {}", tangled_chain, 200, 1000, 2000)


def integer_cases() -> Iterator[Case]:
    def number(draw: Draw, digits: int) -> Lines:
        return [[draw.getrandbits(digits * 3322 // 1000)]]

    def with_common_quarter(draw: Draw, bits: int) -> Lines:
        return [fmpz_poly(draw.integers(2, bits * 3 // 4)) * draw.getrandbits(bits // 4)]

    for operation in ("int.print", "int.parse"):
        yield from family(operation, "{} digits", number, 1000, 10**5, 10**6, 10**7)
    yield from family("int.gcd", "{}b", with_common_quarter, 1000, 30000, 10**6, 4 * 10**6)


def modular_operands(draw: Draw, degree: int, prime: int, operation: str) -> Lines:
    start = {"exp": [0], "log": [1]}.get(operation, [])
    length = (2 if operation == "divrem" else 1) * degree + 1 - len(start)
    return [start + draw.residues(length, prime), draw.residues(degree + 1, prime), [prime]]


def series_operands(draw: Draw, degree: int, precision: int, operation: str) -> Lines:
    start = {"exp": [0], "revert": [0, 1]}.get(operation, [1])
    bits = 3 if degree > 3 else 8
    first = start + draw.integers(degree + 1 - len(start), bits)
    if operation == "compose":
        first = draw.integers(precision, 3)
    return [first, [0, *draw.integers(degree, bits)], [precision]]


def of_rank(draw: Draw, size: int, rank: int) -> Lines:
    basis = [draw.integers(size, 8) for _ in range(rank)]
    sums = [map(sum, zip(*draw.sample(basis, 3), strict=True)) for _ in range(size - rank)]
    return [*basis, *sums]


def algebra_cases() -> Iterator[Case]:
    for operation in ("mul", "divrem", "gcd", "inverse", "exp", "log"):
        shapes = product((10, 1000, 10**5), (TRANSFORM_PRIME, BILLION_AND_SEVEN, LONG_PRIME))
        make = partial(modular_operands, operation=operation)
        yield from family(f"mod.{operation}", "{} mod {}", make, *shapes)
    for operation in ("inverse", "exp", "log", "compose", "revert"):
        sizes = [(degree, count) for count in (20, 200, 2000) for degree in (3, count - 1)]
        make = partial(series_operands, operation=operation)
        yield from family(f"series.{operation}", "degree {} to {}", make, *sizes)
    yield from family("roots", "{}x{}b", polynomials, (100, 8), (1000, 8))
    yield from family("roots", "Chebyshev {}", lambda _, n: [fmpz_poly.chebyshev_t(n)], 100, 1000)
    for operation in ("rank", "kernel"):
        yield from family(f"matrix.{operation}", "{} of rank {}", of_rank, (200, 190))
    for operation in ("inverse", "charpoly"):
        yield from family(f"matrix.{operation}", "{}x{}b", rows, (200, 8))


def race_denominator(_: Draw, target: int, down: int) -> Lines:
    """Of W for the steps 1 and -1 with weights 1 and `down`: Π (1 − αβx) over pairs of poles."""
    before, current = fmpz_poly([1]), 1 - down * X
    for _n in range(target - 1):
        before, current = current, current - down * X * X * before
    degree = target * (target + 1) // 2
    sums = next(iter(terms_of([-X * current.derivative(), current], 2 * degree + 1)))
    ctx.cap = degree + 1
    logarithm = [0] + [fmpq(-(sums[k] ** 2) - sums[2 * k], 2 * k) for k in range(1, degree + 1)]
    return [fmpq_series(logarithm).exp().coeffs()]


def motzkin(_: Draw, index: int) -> Lines:
    """The polynomials p_i of Σ p_i(n)·a(n−i) = 0, the first terms, and the index."""
    return [X + 2, -2 * X - 1, 3 - 3 * X, [1, 1], [index]]


def scripted_cases() -> Iterator[Case]:
    yield from family("ruleterm", "Motzkin number {}", motzkin, 10**6)
    yield from family("explored.exact", "Risk with {} armies", lambda _, n: boards.risk(n), 100)
    yield from family(
        "explored.race",
        "Chutes and Ladders for {}",
        lambda _, players: [*boards.chutes_and_ladders(), [players]],
        6,
    )
    yield Case("explored.outcomes", "Goose for 2", lambda _: boards.goose_for_two())
    yield from family("explored.mean", "grid {0}x{0}", partial(grid_chain, weights=[1] * 4), 500)


def game(*laws: Sequence[Sequence[int]]) -> Maker:
    return lambda _, target: [*(line for law in laws for line in law), [target]]


def of_size(make: Maker, *before: int, **named: int) -> Maker:
    return lambda draw, size: make(draw, *before, size, **named)


@dataclass(frozen=True)
class Job:
    operation: str
    title: str
    make: Maker
    target: float
    size: int
    # A size just past a power of two, about ten times the size, and one that takes over a second
    # modulo many primes.
    awkward: int
    large: int
    threaded: int | None = None

    def at(self, size: int) -> Case:
        return next(family(self.operation, self.title + " {}", self.make, size))


# fmt: off
JOBS = [
    Job("mul", "Z[x] product, 64-bit, degree", of_size(pair, bits=64), 0.5, 10**5, 2**17 + 1, 10**6),
    Job("mul", "Z[x] product, 1000-bit, degree", of_size(pair, bits=1000),
        0.4, 10**5, 67700, 10**6, 500_000),
    Job("gcd", "Z[x] gcd, 64-bit, degree", of_size(with_common_half, bits=64),
        0.4, 10**4, 2**13 + 2, 10**5),
    Job("guess", "Guess over Q, order", guess, 0.5, 20, 33, 200),
    Job("guess", "Guess over Q, order", guess, 0.4, 3000, 2049, 30000),
    Job("guess", "Guess from fractions, order", guess_from_chances, 0.5, 3000, 2049, 15000),
    Job("guessmod", "Guess mod 998244353, order", of_size(guess_modulo, prime=TRANSFORM_PRIME),
        0.4, 10**5, 2**16 + 1, 10**6),
    Job("holonomic", "Holonomic guess, order 10, degree", of_size(holonomic, 10), 1, 30, 33, 120),
    Job("hadamard", "Hadamard product, orders", lambda d, n: d.function(n) + d.function(n),
        0.4, 80, 91, 500, 300),
    Job("termmod", "Term 10^18 mod 998244353, order", of_size(far_residue, prime=TRANSFORM_PRIME),
        0.4, 10**5, 2**16 + 1, 10**6),
    Job("term", "Order 10 over Z, term", of_size(far_term, 10), 0.6, 10**6, 2**20 + 1, 10**7),
    Job("fibonacci", "Fibonacci number", fibonacci, 0.5, 10**8, 2**27 + 1, 10**9),
    Job("solo", "G of {{2,−1}}, target", game(UP_TWO), 0.7, 1000, 1025, 10**4),
    Job("solo", "G of Roulette, target", game([[35, -1], [1, 36]]), 0.7, 1000, 1025, 10**4),
    Job("solo", "G of {{1,−2}}, target", game([[1, -2], [2, 1]]), 0.7, 1000, 1025, 10**4),
    Job("solo", "G of {{2,1,−1,−2}}, target", game([[2, 1, -1, -2], [1] * 4]),
        0.13, 1000, 1025, 10**4),
    Job("racefunction", "W of the fair game, target", game(FAIR, FAIR), 0.5, 80, 91, 250, 160),
    Job("odds", "First player's chance, target", game(FAIR, FAIR), 0.13, 400, 513, 1500, 800),
    Job("odds", "Unequal players, target", game(FAIR, UP_TWO), 0.13, 300, 257, 800, 450),
    Job("factor", "Factor W's denominator, p = 1/3, target", of_size(race_denominator, down=2),
        0.8, 40, 45, 100),
    Job("factor", "Factor W's denominator, p = 1/2, target", of_size(race_denominator, down=1),
        0.8, 20, 23, 60),
    Job("factor", "Factor W's denominator, p = 1/2, target", of_size(race_denominator, down=1),
        0.8, 40, 45, 100),
]
# fmt: on

SUITES = {
    "sizes": [
        *polynomial_cases(),
        *factoring_cases(),
        *matrix_cases(),
        *sequence_cases(),
        *chain_cases(),
        *integer_cases(),
    ],
    "algebra": list(algebra_cases()),
    "scripts": list(scripted_cases()),
}
