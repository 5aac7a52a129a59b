#!/usr/bin/env python3
"""Times the Python package: what a call costs, `guess` beside SymPy, long numbers, and Ctrl-C.

Run it where cfinite and SymPy are installed.
"""

import signal
import time
import timeit
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from random import Random

import cfinite
import sympy
from cfinite import CFinite, PileGame, Polynomial, Race, guess, sequence, x
from compare import print_header, print_row

Call = Callable[[], object]


def seconds(call: Call) -> float:
    """The best mean of five batches."""
    timer = timeit.Timer(call)
    count, first = timer.autorange()
    return (first if first > 2 else min(timer.repeat(5, count))) / count


def calls() -> None:
    """The work is trivial, so the whole time bounds what the binding adds."""
    fibonacci, length = sequence("F(n)"), PileGame([1], 1).length(1)
    rows: list[tuple[str, str, Call]] = [
        ("`s[1]`", "the caller's thread", lambda: fibonacci[1]),
        ("`x + x`", "the caller's thread", lambda: x + x),
        ("`guess` of 8 terms", "the caller's thread", lambda: guess([0, 1, 1, 2, 3, 5, 8, 13])),
        ("`s.with_offset(1)`", "the pool", lambda: fibonacci.with_offset(1)),
        ("`mean()` of a game that is over", "the pool", length.mean),
    ]
    print_header("Call", "Runs on", "Microseconds in all")
    for name, place, call in rows:
        print_row(name, place, f"{seconds(call) * 1e6:.1f}")


def guesses() -> None:
    print_header("Order of the guess", "`guess`, s", "SymPy, s", "Faster ×")
    for order in (2, 5, 10, 20, 40):
        draw = Random(order)
        signature, initial = ([draw.randint(1, 9) for _ in range(order)] for _ in range(2))
        terms = CFinite.from_recurrence(signature, initial)[: 2 * order + 4]
        listed = sympy.sequence(tuple(terms), (sympy.Symbol("n"), 0, len(terms) - 1))
        theirs = partial(listed.find_linear_recurrence, len(terms))
        if guess(terms).signature != theirs():
            raise SystemExit(f"the rules of order {order} differ")
        times = seconds(partial(guess, terms)), seconds(theirs)
        print_row(order, *(f"{taken:.2g}" for taken in times), f"{times[1] / times[0]:.0f}")


def conversions() -> None:
    print_header("Digits", "An integer in, s", "Out, s", "A power of 3/2, computed and out, s")
    for digits in (10**4, 10**5, 10**6):
        integer = 10**digits + 1
        constant = Polynomial(integer)
        powers = CFinite.from_recurrence([Fraction(3, 2)], [1])
        ways: list[Call] = [
            partial(Polynomial, integer),
            partial(constant.__getitem__, 0),
            partial(powers.__getitem__, 2 * digits),
        ]
        print_row(digits, *(f"{seconds(way):.2g}" for way in ways))


def interrupts() -> None:
    delay = 0.3
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    rows: list[tuple[str, Call]] = [
        ("Fibonacci number 10^9", lambda: sequence("F(n)")[10**9]),
        ("A race to 3000", Race([PileGame([1, -1], 3000)] * 2).win_probabilities),
        ("Exploring without end", lambda: cfinite.Chain.explore(0, lambda k: {k + 1: 1})),
    ]
    print_header("Interrupted work", "Seconds to KeyboardInterrupt")
    for name, call in rows:
        due = time.perf_counter() + delay
        signal.setitimer(signal.ITIMER_REAL, delay)
        try:
            call()
        except KeyboardInterrupt:
            print_row(name, f"{time.perf_counter() - due:.3f}")
        else:
            raise SystemExit(f"{name} ended before the signal")


if __name__ == "__main__":
    for table in (calls, guesses, conversions, interrupts):
        table()
        print()
