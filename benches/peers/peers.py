"""The workloads on python-flint and gmpy2. Usage: peers.py NAME SIZE.

Prints the best time and a digest. Inputs, digests and the stopping rule are those of the Rust side.
Games are solved in z = x/d, for the total weight d, where every polynomial is integral.
"""

import sys
import time
from collections.abc import Callable, Iterator
from itertools import count
from math import isqrt
from typing import Any

import gmpy2
from flint import (
    fmpq,
    fmpq_poly,
    fmpz,
    fmpz_mod_poly_ctx,
    fmpz_poly,
    nmod_mat,
    nmod_poly,
)

POINT, PRIME = 12345, 1_000_000_007
X = fmpz_poly([0, 1])
# The step up, its weight, and the weight of the step -1.
Game = tuple[int, int, int]
FAIR, UP_TWO, ROULETTE = (1, 1, 1), (2, 1, 2), (35, 1, 36)
Function = tuple[fmpz_poly, fmpz_poly]


def digits(length: int, state: int) -> list[int]:
    values = []
    for _ in range(length):
        state = (state * 1103515245 + 12345) % 2**31
        values.append((state >> 16) % 19 - 9)
    return [*values[:-1], values[-1] or 1]


def primes() -> Iterator[int]:
    return (p for p in count(2**62 - 1, -2) if fmpz(p).is_prime())


def reverse(f: fmpz_poly, degree: int) -> fmpz_poly:
    return fmpz_poly([0] * (degree - f.degree()) + f.coeffs()[::-1])


def lowest_terms(above: fmpz_poly, below: fmpz_poly) -> Function:
    common = above.gcd(below)
    return above // common, below // common


def far_term(above: fmpz_poly, below: fmpz_poly, index: int) -> fmpz:
    """Bostan and Mori's halving, with even and odd parts kept apart."""

    def split(f: fmpz_poly) -> Function:
        coefficients = f.truncate(index + 1).coeffs()
        return fmpz_poly(coefficients[::2]), fmpz_poly(coefficients[1::2])

    while index:
        (a_even, a_odd), (even, odd), keep = split(above), split(below), index // 2 + 1
        if index & 1:
            above = a_odd.mul_low(even, keep) - a_even.mul_low(odd, keep)
        else:
            above = a_even.mul_low(even, keep) - X * a_odd.mul_low(odd, keep)
        index //= 2
        if index:
            below = even.mul_low(even, keep) - X * odd.mul_low(odd, keep)
    return above[0]


def shoot(game: Game, target: int) -> Function:
    """G in O(n) polynomial additions, from the top pile down."""
    up, a, b = game

    def run(start: int, absorbed: int) -> Function:
        g = {0: fmpz_poly([start])}
        for k in range(target):
            landing = a * b**up * g.pop(k - up) if k >= up else absorbed * a * b**k
            g[k + 1] = g[k].left_shift(1) - landing
        return g[target - 1], g[target] - b * g[target - 1]

    (a0, a1), (b0, b1) = run(0, 1), run(1, 0)
    above = (a0 * b1 - b0 * a1) // fmpz(b) ** (target - 1)
    return lowest_terms(reverse(above, target), reverse(b1, target))


def down_two(target: int) -> Function:
    """G for steps +1 and -2 of weights 2 and 1, by the recurrence of its denominators."""
    window = [fmpz_poly([1]), fmpz_poly([1, -1]), fmpz_poly([1, -1, -2])]
    for _ in range(target - 2):
        window = [*window[1:], window[2] - 4 * window[0].left_shift(3)]
    return (2 * X) ** target, window[2]


def chinese(images: list[list[int]], moduli: list[int]) -> tuple[list[fmpz], fmpz]:
    if len(moduli) == 1:
        return [fmpz(r) for r in images[0]], fmpz(moduli[0])
    half = len(moduli) // 2
    return merge(chinese(images[:half], moduli[:half]), chinese(images[half:], moduli[half:]))


def merge(left: tuple[list[fmpz], fmpz], right: tuple[list[fmpz], fmpz]) -> tuple[list[fmpz], fmpz]:
    (u, m), (v, k) = left, right
    inverse = fmpz(int(gmpy2.invert(int(m % k), int(k))))
    return [a + m * ((b - a) * inverse % k) for a, b in zip(u, v)], m * k


def lift(image: Callable[[int], list[int]]) -> list[fmpz]:
    """Stops once all values are 100 bits below the modulus, which proves nothing."""
    source = primes()
    first = next(source)
    values, modulus = chinese([image(first)], [first])
    while True:
        batch = [next(source) for _ in range(max(2, modulus.bit_length() // 500))]
        values, modulus = merge((values, modulus), chinese([image(p) for p in batch], batch))
        signed = [a - modulus if 2 * a > modulus else a for a in values]
        if max(a.bit_length() for a in signed) + 100 < modulus.bit_length():
            return signed


def four_steps(target: int) -> Function:
    """G for the steps 2, 1, -1, -2: count paths, then Berlekamp-Massey modulo primes."""
    state, counts, steps = fmpz_poly([1]), [fmpz(0)], fmpz_poly([1, 1, 0, 1, 1])
    for _ in range(2 * target + 1):
        moved = state * steps
        state = moved.right_shift(2) + moved[0] + moved[1]
        counts.append(state[target] + state[target + 1])
        state = state.truncate(target)

    def image(p: int) -> list[int]:
        return [int(c) for c in fmpz_mod_poly_ctx(p).minpoly([c % p for c in counts]).coeffs()]

    rule = lift(image)
    below = fmpz_poly(rule[::-1])
    return below.mul_low(fmpz_poly(counts), len(rule) - 1), below


def in_x(game: Game, target: int) -> Function:
    def unscale(f: fmpz_poly) -> fmpz_poly:
        return fmpz_poly([f[k] * (game[1] + game[2]) ** (target - k) for k in range(target + 1)])

    above, below = shoot(game, target)
    return unscale(above), unscale(below)


def residue_sum(h: fmpz_poly, f: fmpz_poly, g: fmpz_poly) -> fmpq:
    """The top coefficient of h/f modulo g, over that of g; only it is lifted, times a resultant."""
    scale = f.content() * g.leading_coefficient()
    f, g = f // f.content(), g // g.content()
    excess = max(1, h.degree() - g.degree() + 1 - f.degree())

    def image(p: int) -> list[int]:
        fp, gp = nmod_poly(f, p), nmod_poly(g, p)
        top = (nmod_poly(h, p) * fp.xgcd(gp)[1] % gp)[g.degree() - 1]
        below = fp.resultant(gp) * gp.leading_coefficient() ** excess
        return [int(top * below), int(below)]

    above, below = lift(image)
    return fmpq(above, below) / scale


def equal_odds(target: int) -> fmpq:
    """(1 + P(tie))/2, where x = (1-s)/(1+s) halves the degree of the Bezout equation."""

    def half_plane(f: fmpz_poly, degree: int) -> fmpz_poly:
        return reverse(f(2 * X - 1), degree)(X + 1)

    above, below = in_x(FAIR, target)
    p, q = half_plane(above.right_shift(target), target - 1), half_plane(below, target)
    h = fmpz_poly((p * p(-X)).coeffs()[::2])
    even, odd = fmpz_poly(q.coeffs()[::2]), X * fmpz_poly(q.coeffs()[1::2])
    return (1 + (residue_sum(h, even, odd) if target % 2 else residue_sum(h, -odd, even))) / 2


def unequal_odds(target: int) -> fmpq:
    (ending, first), (above, second) = in_x(FAIR, target), in_x(UP_TWO, target)
    waiting = (second - X * above) // (1 - X)
    h = ending * reverse(waiting, target)
    return residue_sum(h, first, reverse(second, target + 1))


def holonomic_terms(order: int, degree: int) -> list[fmpz]:
    flat, terms = digits(order * (degree + 1), 7), [fmpz(t) for t in digits(order, 8)]
    rule = [fmpz_poly(flat[i * (degree + 1) : (i + 1) * (degree + 1)]) for i in range(order)]
    for n in range((order + 1) * (degree + 2) + 40 - order):
        terms.append(sum((f(n) * terms[n + i] for i, f in enumerate(rule)), fmpz(0)))
    return terms


def small_fraction(residue: int, modulus: int) -> fmpq:
    bound, r0, r1, t0, t1 = isqrt(modulus // 2), modulus, residue, 0, 1
    while r1 > bound:
        r0, r1, t0, t1 = r1, r0 % r1, t1, t0 - r0 // r1 * t1
    return fmpq(r1, t1)


def holonomic(terms: list[fmpz], order: int, degree: int) -> list[fmpz_poly]:
    """The rule of a known shape: one kernel modulo a prime, a lift, and an exact check."""
    p, rows, width = next(primes()), len(terms) - order, degree + 1
    reduced, entries = [int(t % p) for t in terms], []
    for n in range(rows):
        powers = [pow(n, j, p) for j in range(width)]
        entries += [t * w % p for t in reduced[n : n + order + 1] for w in powers]
    kernel, _ = nmod_mat(rows, (order + 1) * width, entries, p).nullspace()
    flat = fmpq_poly([small_fraction(int(kernel[k, 0]), p) for k in range(kernel.nrows())]).numer()
    rule = [fmpz_poly([flat[i * width + j] for j in range(width)]) for i in range(order + 1)]
    assert all(sum(f(n) * terms[n + i] for i, f in enumerate(rule)) == 0 for n in range(rows))
    return rule


def of_number(value: Any) -> int:
    return int(value.numerator % PRIME) * pow(int(value.denominator % PRIME), -1, PRIME) % PRIME


def of_function(total: int) -> Callable[[Function], int]:
    point = POINT * pow(total, -1, PRIME)
    return lambda f: int(nmod_poly(f[0], PRIME)(point) / nmod_poly(f[1], PRIME)(point))


def of_rule(rule: list[fmpz_poly]) -> int:
    """Our side counts n at the newest term, whose coefficient it makes positive."""
    sign = 1 if rule[-1].leading_coefficient() > 0 else -1
    return int(sign * sum(f(POINT + 1 - len(rule)) for f in rule) % PRIME)


def prepare(name: str, size: int) -> tuple[Callable[[], Any], Callable[[Any], int]]:
    """The job, and how to digest its answer."""
    terms = holonomic_terms(10, size) if name == "holonomic" else []
    above, below = fmpz_poly(digits(10, 101)), fmpz_poly([1, *digits(10, 1)])
    jobs: dict[str, tuple[Callable[[], Any], Callable[[Any], int]]] = {
        "term": (lambda: far_term(above, below, size), of_number),
        "fibonacci": (lambda: gmpy2.fib(size), of_number),
        "solo-up-two": (lambda: shoot(UP_TWO, size), of_function(3)),
        "solo-roulette": (lambda: shoot(ROULETTE, size), of_function(37)),
        "solo-down-two": (lambda: down_two(size), of_function(3)),
        "solo-four-steps": (lambda: four_steps(size), of_function(4)),
        "race-odds": (lambda: equal_odds(size), of_number),
        "race-odds-unequal": (lambda: unequal_odds(size), of_number),
        "holonomic": (lambda: holonomic(terms, 10, size), of_rule),
    }
    return jobs[name]


def main() -> None:
    work, digest = prepare(sys.argv[1], int(sys.argv[2]))
    times: list[float] = []
    while sum(times) <= 3 and (len(times) < 3 or sum(times) <= 0.5):
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    print(min(times), digest(answer))


if __name__ == "__main__":
    main()
