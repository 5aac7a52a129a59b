#!/usr/bin/env python3
"""Runs each workload on cfinite and on its peer, checks that they agree, and prints a table.

The first run installs the peers under target/peers, with pip, micromamba and g++.
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / "target" / "peers"
MIB = 1 << 20
TURNS = 5


@dataclass(frozen=True)
class Row:
    name: str
    size: int
    peer: str
    target: float
    # The size of the scaling run, and one that lies just past a power of two.
    large: int
    awkward: int
    title: str


ROWS = [
    Row("product-64", 10**5, "NTL", 0.25, 10**6, 2**17 + 1, "Z[x] product, 64-bit, degree"),
    Row("product-1000", 10**5, "NTL", 0.5, 10**6, 67700, "Z[x] product, 1000-bit, degree"),
    Row("gcd", 10**4, "NTL", 0.8, 10**5, 2**13 + 2, "Z[x] gcd, 64-bit, degree"),
    Row("guess", 20, "FLINT", 1, 200, 33, "Guess over Q, order"),
    Row("guess", 3000, "FLINT", 0.5, 30000, 2049, "Guess over Q, order"),
    Row("guess-mod", 10**5, "NTL", 0.8, 10**6, 2**16 + 1, "Guess mod 998244353, order"),
    Row("hadamard", 80, "FLINT", 0.5, 500, 91, "Hadamard product, orders"),
    Row("term-mod", 10**5, "NTL", 0.5, 10**6, 2**16 + 1, "Term 10^18 mod 998244353, order"),
    Row("term", 10**6, "python-flint", 0.5, 10**7, 2**20 + 1, "Order 10 over Z, term"),
    Row("fibonacci", 10**8, "GMP", 1, 10**9, 2**27 + 1, "Fibonacci number"),
    Row("solo-up-two", 1000, "python-flint", 0.5, 10**4, 1025, "G of {2,−1}, target"),
    Row("solo-roulette", 1000, "python-flint", 0.5, 10**4, 1025, "G of Roulette, target"),
    Row("race-function", 80, "FLINT", 0.5, 250, 91, "W of the fair game, target"),
    Row("race-odds", 400, "python-flint", 0.25, 1500, 513, "First player's chance, target"),
    Row("factor", 40, "NTL", 2, 100, 45, "Factor W's denominator, target"),
    Row("holonomic", 30, "python-flint", 3, 120, 33, "Holonomic guess, order 10, degree"),
    Row("guess-rational", 3000, "FLINT", 0.5, 15000, 2049, "Guess from fractions, order"),
    Row("solo-down-two", 1000, "python-flint", 0.5, 10**4, 1025, "G of {1,−2}, target"),
    Row("solo-four-steps", 1000, "python-flint", 0.5, 5000, 1025, "G of {2,1,−1,−2}, target"),
    Row("race-odds-unequal", 300, "python-flint", 0.25, 800, 257, "Unequal players, target"),
]

# The work that is done modulo many primes, each at a size that takes over a second.
MULTIMODULAR = {
    "product-1000": 500_000,
    "hadamard": 300,
    "race-function": 160,
    "race-odds": 800,
    "solo-four-steps": 3000,
    "race-odds-unequal": 450,
}


@dataclass(frozen=True)
class Run:
    seconds: float
    digest: int
    # The peers do not report these.
    data_bytes: int = 0
    peak_bytes: int = 0


def run(command: list[str], threads: int = 1) -> Run:
    environment = {**os.environ, "RAYON_NUM_THREADS": str(threads)}
    seconds, *counts = subprocess.check_output(command, text=True, env=environment).split()
    return Run(float(seconds), *map(int, counts))


def ours(row: Row, size: int, threads: int = 1) -> Run:
    return run([str(ROOT / "target/release/workload"), row.name, str(size)], threads)


def theirs(row: Row, size: int) -> Run:
    python = [str(PEERS / "venv/bin/python"), str(ROOT / "benches/peers/peers.py")]
    program = [str(PEERS / "peers")] if row.peer in ("FLINT", "NTL") else python
    return run([*program, row.name, str(size)])


def in_turns(first: Callable[[], Run], second: Callable[[], Run]) -> list[Run]:
    """The best run of each. Taking turns spreads a busy spell of the machine over both."""
    turns = [(first(), second()) for _ in range(TURNS)]
    if len({run.digest for turn in turns for run in turn}) > 1:
        sys.exit(f"the answers differ: {first}")
    return [min(runs, key=lambda run: run.seconds) for runs in zip(*turns, strict=True)]


def call(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=ROOT, stdout=sys.stderr)


def install_peers() -> None:
    venv, libraries, program = PEERS / "venv", PEERS / "env", PEERS / "peers"
    source = ROOT / "benches/peers/peers.cpp"
    if not venv.exists():
        call(sys.executable, "-m", "venv", venv)
        call(venv / "bin/pip", "install", "-q", "python-flint", "gmpy2")
    if not libraries.exists():
        call("micromamba", "create", "-qy", "-p", libraries, "-c", "conda-forge", "libflint", "ntl")
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        paths = [f"-I{libraries}/include", f"-L{libraries}/lib", f"-Wl,-rpath,{libraries}/lib"]
        linked = ["-lflint", "-lntl", "-lgmp", "-pthread"]
        call("g++", "-O2", "-march=native", "-std=c++17", source, *paths, *linked, "-o", program)


def memory(result: Run) -> str:
    """The peak, and the allowance of 8 times input and output plus 64 MiB."""
    return f"{result.peak_bytes / MIB:.0f} / {8 * result.data_bytes / MIB + 64:.0f}"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*cells: str) -> None:
    print_row(*cells)
    print_row(*["---"] * len(cells))


def compare(rows: list[Row], awkward: bool) -> None:
    print_header("Work", "Peer", "Ours, s", "Peer, s", "Ratio", "Target", "Peak / allowed, MiB")
    for row in rows:
        size = row.awkward if awkward else row.size
        mine, peer = in_turns(partial(ours, row, size), partial(theirs, row, size))
        times = [f"{mine.seconds:.3g}", f"{peer.seconds:.3g}", f"{mine.seconds / peer.seconds:.2f}"]
        print_row(f"{row.title} {size}", row.peer, *times, row.target, memory(mine))


def scale(rows: list[Row]) -> None:
    print_header("Work", "Data ×", "Time ×", "Seconds", "Peak / allowed, MiB")
    for row in rows:
        base, large = ours(row, row.size), ours(row, row.large)
        growth = [round(large.data_bytes / base.data_bytes), round(large.seconds / base.seconds)]
        print_row(f"{row.title} {row.large}", *growth, f"{large.seconds:.3g}", memory(large))


def share(rows: list[Row]) -> None:
    print_header("Work", "One thread, s", "Two, s", "Faster ×")
    for row in (row for row in rows if row.name in MULTIMODULAR):
        size = MULTIMODULAR[row.name]
        one, two = in_turns(partial(ours, row, size), partial(ours, row, size, 2))
        times = [f"{one.seconds:.3g}", f"{two.seconds:.3g}", f"{one.seconds / two.seconds:.2f}"]
        print_row(f"{row.title} {size}", *times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the workloads to run (default: all)")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--awkward", action="store_true", help="sizes just past a power of two")
    mode.add_argument("--scale", action="store_true", help="ours alone, at large sizes")
    mode.add_argument("--threads", action="store_true", help="ours alone, on one thread and two")
    options = parser.parse_args()
    if unknown := set(options.names) - {row.name for row in ROWS}:
        parser.error(f"no such workload: {', '.join(sorted(unknown))}")
    rows = [row for row in ROWS if row.name in options.names or not options.names]
    call("cargo", "build", "-q", "--release", "-p", "cfinite-benches", "--bin", "workload")
    if options.scale:
        scale(rows)
    elif options.threads:
        share(rows)
    else:
        install_peers()
        compare(rows, options.awkward)


if __name__ == "__main__":
    main()
