import pickle
import threading

import cfinite
import pytest
from cfinite import PileGame, guess, sequence


def raised(kind, call):
    with pytest.raises(kind) as caught:
        call()
    # Errors cross between processes with their facts.
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, cfinite.Error) and "--" not in str(error)
    return error


def test_a_span_counts_characters():
    text = "2·n − G(n)"
    error = raised(cfinite.ParseError, lambda: sequence(text))
    assert text[slice(*error.span)] == "G" and f"{text}\n" in str(error)
    assert raised(ValueError, lambda: guess("1\n2\n3 ? 4 five\n5")).line == 3


def test_a_failed_guess_says_what_it_needs():
    error = raised(cfinite.NotFoundError, lambda: guess([1, 1, 2, 5, 14, 42]))
    assert (error.complexity, error.terms_needed) == (3, 8) and "holonomic=True" in str(error)
    primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]
    assert raised(cfinite.NotFoundError, lambda: guess(primes, holonomic=True)).excluded


@pytest.mark.parametrize(
    "call",
    [
        lambda: guess([]),
        lambda: guess([1, 2], mod=6),
        lambda: guess([1, 2], offset=2**63),
        lambda: guess([1, 2], holonomic=True, mod=7),
        lambda: sequence("F(n)") % 0,
        lambda: sequence("F(n)") ** -1,
        lambda: sequence("F(n)").format("excel"),
        lambda: PileGame([], 5),
        lambda: PileGame("d6", -1),
        lambda: PileGame("d6", 5).length().mean(digits=0),
        lambda: PileGame("d6", 5).length().quantile(2),
        lambda: cfinite.Board("d6", 5, overshoot="lose"),
        lambda: cfinite.Race([]),
        lambda: cfinite.FirstTo(0, 0.5),
        lambda: cfinite.limits(work=float("nan")).__enter__(),
    ],
)
def test_invalid_input(call):
    raised(cfinite.InvalidInputError, call)


def test_limits_nest_and_stay_in_their_thread():
    s, found = sequence("F(n)"), []
    with cfinite.limits(degree=10), cfinite.limits(work=1e9):
        error = raised(cfinite.LimitError, lambda: s[:100])
        assert (error.limit, error.allowed) == ("degree", 10) and error.needed > 10
        with cfinite.no_limits():
            assert len(s[:100]) == 100
            raised(cfinite.LimitError, lambda: s[10**18])
        thread = threading.Thread(target=lambda: found.extend(s[:100]))
        thread.start()
        thread.join()
    assert found == s[:100]


def test_deep_text_is_refused_on_a_small_stack():
    found = []
    texts = ["(" * depth + "n" + ")" * depth for depth in (190, 100_000)]

    def read():
        found.extend([sequence(texts[0])[3], raised(cfinite.Error, lambda: sequence(texts[1]))])

    usual = threading.stack_size(128 * 1024)
    thread = threading.Thread(target=read)
    thread.start()
    thread.join()
    threading.stack_size(usual)
    assert found[0] == 3 and "nesting" in str(found[1])
