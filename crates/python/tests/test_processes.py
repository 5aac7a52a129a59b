"""Signals, threads, forks and the command. A timeout only ends a test that would hang."""

import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import cfinite
import pytest

PATIENCE = 120
posix = pytest.mark.skipif(os.name != "posix", reason="this needs signals and forks")

# The second thread signals only if it can run, and once the job has used the processor.
INTERRUPT = """
import itertools, os, signal, threading, time
from cfinite import *

def interrupt():
    start = time.process_time()
    while time.process_time() < start + 0.3:
        time.sleep(0.01)
    os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=interrupt).start()
try:
    with no_limits():
        {job}
except KeyboardInterrupt:
    print(PileGame([1, -1], 3).length().mean())
"""


def python(script):
    return subprocess.check_output([sys.executable, "-c", script], text=True, timeout=PATIENCE)


@posix
@pytest.mark.parametrize(
    "job", ["Race([PileGame([1, -1], 6000)] * 2).win_probabilities()", "sum(sequence('(-1)^n'))"]
)
def test_long_work_lets_threads_run_and_stops_at_ctrl_c(job):
    assert python(INTERRUPT.format(job=job)) == "12\n"


@posix
def test_exploring_stops_at_a_signal_though_no_python_code_runs():
    script = """
import itertools, signal
from cfinite import *
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.3)
try:
    with no_limits():
        Chain.explore(0, {0: itertools.repeat((0, 0))})
except KeyboardInterrupt:
    print("stopped")
"""
    assert python(script) == "stopped\n"


@posix
def test_a_fork_computes_as_its_parent_did():
    script = """
import multiprocessing
from cfinite import *
def chance(target):
    return Race([PileGame([1, -1], target)] * 2).win_probabilities()[0]
first = chance(40)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(chance, [40, 40]) == [first] * 2)
"""
    assert python(script) == "True\n"


def test_sympy_is_imported_only_on_demand():
    assert python("import cfinite, sys; print('sympy' in sys.modules)") == "False\n"


def command(*arguments):
    script = Path(sysconfig.get_path("scripts")) / "cfinite"
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([script, *arguments], text=True, **pipes)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["guess", "-1,-1,-2,-3,-5,-8"], 0, "a(n) = a(n-1) + a(n-2)"),
        (["prove", "F(n) = n"], 1, "False"),
        (["solo"], 2, "--steps"),
        (["--version"], 0, cfinite.__version__),
    ],
)
def test_the_command(arguments, status, words):
    with command(*arguments) as process:
        output = "".join(process.communicate(timeout=PATIENCE))
    assert process.returncode == status and words in output


@posix
def test_the_command_stops_at_ctrl_c():
    with command("terms", "n", "--count", "10^7", "--format", "oeis") as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == -signal.SIGINT
