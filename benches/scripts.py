"""The peers that are scripts. Usage: scripts.py OPERATION FILE.

Each prints seconds and a digest, by the rules of src/bin/case.rs. Those in floating point prove
nothing about their digits.
"""

import sys
import time
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from gmpy2 import divexact, mpz
from scipy.sparse import csr_array, eye_array
from scipy.sparse.linalg import splu

PRIME = 10**9 + 7
# So many steps of a rule are cheaper one by one than by halving.
LEAF_STEPS = 32

Lines = list[list[int]]


def far_term(lines: Lines) -> int:
    """Of an integer sequence with a rule of order 2 and degree 1, by binary splitting."""
    (p0, p1), (q0, q1), (r0, r1), (first, second), [index] = lines

    def product(low: int, high: int) -> tuple[Any, ...]:
        """The matrix of these steps, and its denominator."""
        if high - low <= LEAF_STEPS:
            a, b, c, d, below = 1, 0, 0, 1, 1
            for n in range(low, high):
                p, q, r = p0 + p1 * n, -q0 - q1 * n, -r0 - r1 * n
                a, b, c, d, below = q * a + r * c, q * b + r * d, p * a, p * b, p * below
            return tuple(map(mpz, (a, b, c, d, below)))
        a, b, c, d, below = product((low + high) // 2, high)
        e, f, g, h, other = product(low, (low + high) // 2)
        return a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h, below * other

    a, b, _, _, later = product(index // 2, index + 1)
    e, f, g, h, earlier = product(2, index // 2)
    above = a * (e * second + f * first) + b * (g * second + h * first)
    return int(divexact(above, later * earlier) % PRIME)


def exact_battle(lines: Lines) -> int:
    """The chance of the first end plus the mean length, in a chain without cycles."""

    @cache
    def solve(state: int) -> tuple[Fraction, Fraction]:
        if state >= len(lines):
            return Fraction(state == len(lines)), Fraction(0)
        weights, parts = lines[state][1::2], [solve(to) for to in lines[state][::2]]
        chance, mean = (
            sum((weight * part[k] for weight, part in zip(weights, parts)), Fraction(0))
            for k in (0, 1)
        )
        return chance / sum(weights), 1 + mean / sum(weights)

    value = sum(solve(0), Fraction(0))
    return value.numerator * pow(value.denominator, -1, PRIME) % PRIME


def transitions(lines: Lines) -> tuple[Any, Any]:
    """The chances between states, and those of the ends."""
    pairs = np.concatenate(lines).reshape(-1, 2)
    starts = np.repeat(np.arange(len(lines)), [len(line) // 2 for line in lines])
    chances = pairs[:, 1] / np.bincount(starts, pairs[:, 1])[starts]
    matrix = csr_array((chances, (starts, pairs[:, 0])))
    return matrix[:, : len(lines)], matrix[:, len(lines) :]


def leading_digits(value: float) -> int:
    return int(f"{value:.7e}"[:9].replace(".", ""))


def race_by_stepping(lines: Lines) -> int:
    """The last seat's chance. The last line has the count of players."""
    *board, [players] = lines
    moves, ends = (part.toarray() for part in transitions(board))
    spread, ending, seats = np.eye(1, len(board))[0], ends.sum(axis=1), np.arange(players)
    chances, playing = np.zeros(players), 1.0
    while playing**players > 1e-15:
        finishing, spread = spread @ ending, spread @ moves
        before, playing = playing, spread.sum()
        chances += finishing * playing**seats * before ** seats[::-1]
    return leading_digits(chances[-1])


def by_elimination(lines: Lines, ordering: str) -> tuple[Any, Any]:
    """The mean length from state 0, and the chance of each end."""
    moves, ends = transitions(lines)
    system = (eye_array(len(lines)) - moves).T.tocsc()
    visits = splu(system, permc_spec=ordering).solve(np.eye(1, len(lines))[0])
    return visits.sum(), visits @ ends


ORDERINGS = ("MMD_AT_PLUS_A", "COLAMD")


def methods(operation: str, lines: Lines) -> list[Callable[[], int]]:
    def mean(ordering: str) -> Callable[[], int]:
        return lambda: leading_digits(by_elimination(lines, ordering)[0])

    def first_end(ordering: str) -> Callable[[], int]:
        return lambda: leading_digits(by_elimination(lines, ordering)[1][0])

    found: dict[str, list[Callable[[], int]]] = {
        "ruleterm": [lambda: far_term(lines)],
        "explored.exact": [lambda: exact_battle(lines)],
        "explored.race": [lambda: race_by_stepping(lines)],
        "explored.mean": list(map(mean, ORDERINGS)),
        "explored.outcomes": list(map(first_end, ORDERINGS)),
    }
    return found[operation]


def main() -> None:
    operation, path = sys.argv[1:]
    text = Path(path).read_text()
    lines = [[int(word, 16) for word in line.split()] for line in text.splitlines()]
    sys.setrecursionlimit(100_000)
    for method in methods(operation, lines):
        times: list[float] = []
        while sum(times) <= 0.1:
            start = time.perf_counter()
            digest = method()
            times.append(time.perf_counter() - start)
        print(min(times), digest, flush=True)


if __name__ == "__main__":
    main()
