#!/usr/bin/env python3
"""Times cfinite beside the fastest of its peers, checks that they agree, and prints a table.

The first run installs the peers under target/peers, with pip, micromamba and g++.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cases import Case, Job

ROOT = Path(__file__).resolve().parent.parent
INSTALLED = ROOT / "target" / "peers"
OURS, PEERS = ROOT / "target/release/case", INSTALLED / "peers"
MIB = 1 << 20
# The command of each peer. The fastest usually comes first.
COMPILED: dict[str, list[str | Path]] = {name: [PEERS, name] for name in ("FLINT", "NTL", "PARI")}
SCRIPTED: dict[str, list[str | Path]] = {"Python": [sys.executable, ROOT / "benches/scripts.py"]}


@dataclass(frozen=True)
class Run:
    seconds: float
    digest: int
    # The peers do not report these.
    data_bytes: int = 0
    peak_bytes: int = 0

    def memory(self) -> str:
        """The peak, and the allowance of 8 times input and output plus 64 MiB."""
        return f"{self.peak_bytes / MIB:.0f} / {8 * self.data_bytes / MIB + 64:.0f}"


@dataclass(frozen=True)
class Comparison:
    name: str
    ours: Run
    peer: str
    theirs: Run

    @property
    def ratio(self) -> float:
        return self.ours.seconds / self.theirs.seconds

    def cells(self) -> list[str]:
        times = [f"{run.seconds:.3g}" for run in (self.ours, self.theirs)]
        return [self.name, self.peer, *times, f"{self.ratio:.2f}"]


def runs(*command: str | Path, threads: int = 1, patience: float | None = None) -> list[Run]:
    """One for each method that the program finished in time."""
    environment = {**os.environ, "RAYON_NUM_THREADS": str(threads), "OMP_NUM_THREADS": "1"}
    try:
        output = subprocess.check_output(command, env=environment, timeout=patience)
    except subprocess.TimeoutExpired as late:
        output = late.output or b""
    lines = map(bytes.split, output.splitlines())
    return [Run(float(seconds), *map(int, counts)) for seconds, *counts in lines]


def best(found: Iterable[Run]) -> Run:
    return min(found, key=lambda run: run.seconds)


@contextmanager
def arguments_for(case: "Case", seed: int) -> Iterator[tuple[str, Path]]:
    with TemporaryDirectory() as folder:
        case.write(Path(folder) / "case", seed)
        yield case.operation, Path(folder) / "case"


def try_peers(
    commands: dict[str, list[str | Path]], *arguments: str | Path
) -> dict[str, list[Run]]:
    """A peer is stopped once it has taken far longer than an earlier one."""
    found: dict[str, list[Run]] = {}
    patience = None
    for peer, command in commands.items():
        start = time.perf_counter()
        if finished := runs(*command, *arguments, patience=patience):
            found[peer] = finished
            patience = min(patience or float("inf"), 1 + 3 * (time.perf_counter() - start))
    return found


def compare(case: "Case", name: str, options: argparse.Namespace) -> Comparison:
    """The best run of each side. Taking turns spreads a busy spell of the machine over both."""
    commands = SCRIPTED if options.mode == "scripts" else COMPILED
    with arguments_for(case, options.seed) as arguments:
        ours, peers = runs(OURS, *arguments), try_peers(commands, *arguments)
        peer = min(peers, key=lambda peer: best(peers[peer]).seconds)
        # Where one side wins tenfold and the other is slow, further turns would tell nothing.
        settled = best(peers[peer]).seconds > max(1, 10 * ours[0].seconds)
        for _ in range(0 if settled else options.turns - 1):
            ours += runs(OURS, *arguments)
            peers[peer] += runs(*commands[peer], *arguments)
    if len({run.digest for found in (ours, *peers.values()) for run in found}) > 1:
        sys.exit(f"the answers differ for {case.name}: {ours}, {peers}")
    return Comparison(name, best(ours), peer, best(peers[peer]))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*cells: str) -> None:
    print_row(*cells)
    print_row(*["---"] * len(cells))


COLUMNS = ("Work", "Peer", "Ours, s", "Peer, s", "Ratio")


def compare_suite(suite: list["Case"], options: argparse.Namespace) -> None:
    print_header(*COLUMNS)
    found = []
    for case in suite:
        found.append(compare(case, case.name, options))
        print_row(*found[-1].cells())
    ratios = [comparison.ratio for comparison in found]
    above = [sum(ratio > bound for ratio in ratios) for bound in (1, 2)]
    print(f"\nOf {len(found)} cases, {above[0]} are above 1 and {above[1]} above 2.")
    print(f"The geometric mean is {geometric_mean(ratios):.2f}.")
    if len(found) <= 10:
        return
    print("The worst ten:\n")
    print_header(*COLUMNS)
    for comparison in sorted(found, key=lambda comparison: -comparison.ratio)[:10]:
        print_row(*comparison.cells())


def compare_jobs(jobs: list["Job"], options: argparse.Namespace) -> None:
    print_header(*COLUMNS, "Target", "Peak / allowed, MiB")
    for job in jobs:
        case = job.at(job.awkward if options.mode == "awkward" else job.size)
        comparison = compare(case, case.label, options)
        print_row(*comparison.cells(), job.target, comparison.ours.memory())


def scale(jobs: list["Job"], options: argparse.Namespace) -> None:
    def run_at(job: "Job", size: int) -> Run:
        with arguments_for(job.at(size), options.seed) as arguments:
            return best(runs(OURS, *arguments))

    print_header("Work", "Data ×", "Time ×", "Seconds", "Peak / allowed, MiB")
    for job in jobs:
        base, large = run_at(job, job.size), run_at(job, job.large)
        growth = [round(large.data_bytes / base.data_bytes), round(large.seconds / base.seconds)]
        print_row(job.at(job.large).label, *growth, f"{large.seconds:.3g}", large.memory())


def share(jobs: list["Job"], options: argparse.Namespace) -> None:
    print_header("Work", "One thread, s", "Two, s", "Faster ×")
    for case in (job.at(job.threaded) for job in jobs if job.threaded):
        with arguments_for(case, options.seed) as arguments:
            turns = [
                runs(OURS, *arguments, threads=1 + turn % 2) for turn in range(2 * options.turns)
            ]
        one, two = (best(run for [run] in turns[first::2]).seconds for first in (0, 1))
        print_row(case.label, f"{one:.3g}", f"{two:.3g}", f"{one / two:.2f}")


def call(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=ROOT, stdout=sys.stderr)


def enter_environment() -> None:
    """Starts this script again where the packages for the inputs and the scripts are installed."""
    venv = INSTALLED / "venv"
    if Path(sys.prefix).resolve() == venv.resolve():
        return
    if not venv.exists():
        call(sys.executable, "-m", "venv", venv)
        call(venv / "bin/pip", "install", "-q", "python-flint", "gmpy2", "numpy", "scipy")
    python = str(venv / "bin/python")
    os.execv(python, [python, *sys.argv])


def build_peers(flint: Path | None) -> None:
    libraries, sources = INSTALLED / "env", sorted((ROOT / "benches/peers").iterdir())
    if not libraries.exists():
        packages = ["libflint", "ntl", "pari"]
        call("micromamba", "create", "-qy", "-p", libraries, "-c", "conda-forge", *packages)
    command = ["g++", "-O2", "-march=native", "-std=c++20", "-pthread", "-o", str(PEERS)]
    command += [str(source) for source in sources if source.suffix == ".cpp"]
    for prefix in [flint.resolve(), libraries] if flint else [libraries]:
        command += [f"-I{prefix}/include", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib"]
    command += ["-lflint", "-lntl", "-lpari", "-lgmp", "-ldl"]
    record, recipe = INSTALLED / "built", str([command, [s.stat().st_mtime for s in sources]])
    if not record.exists() or record.read_text() != recipe:
        call(*command)
        record.write_text(recipe)
    print(subprocess.check_output([PEERS], text=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    modes = ["jobs", "sizes", "algebra", "scripts", "awkward", "scale", "threads"]
    parser.add_argument("mode", choices=modes)
    parser.add_argument("words", nargs="*", help="only the rows with one of these in their name")
    parser.add_argument("--flint", type=Path, help="the prefix of a FLINT built from source")
    parser.add_argument("--seed", type=int, default=1, help="for the random inputs")
    parser.add_argument("--turns", type=int, default=3, help="that each side takes")
    options = parser.parse_intermixed_args()
    enter_environment()
    from cases import JOBS, SUITES

    def wanted(case: "Case") -> bool:
        return any(word in case.name for word in options.words or [""])

    suite = list(filter(wanted, SUITES.get(options.mode, [])))
    jobs = [job for job in JOBS if wanted(job.at(job.size)) and options.mode not in SUITES]
    if not suite and not jobs:
        parser.error("no row has such a name")
    call("cargo", "build", "-q", "--release", "-p", "cfinite-benches", "--bin", "case")
    if options.mode in ("scale", "threads"):
        return (scale if options.mode == "scale" else share)(jobs, options)
    if options.mode != "scripts":
        build_peers(options.flint)
    return compare_suite(suite, options) if suite else compare_jobs(jobs, options)


if __name__ == "__main__":
    main()
