import itertools
import math
from fractions import Fraction

import cfinite
import pytest
from cfinite import CFinite, CFiniteMod, Holonomic, check, guess, identify, prove, sequence


def by_rule(signature, initial, count):
    terms = list(initial)
    while len(terms) < count:
        terms.append(sum(c * terms[-1 - back] for back, c in enumerate(signature)))
    return terms


def random_sequence(rng, count):
    """A sequence of any exact kind from index 0, and its first terms."""
    if rng.random() < 0.4:
        shift = rng.randrange(1, 4)
        terms = [math.comb(2 * n + shift, n) for n in range(count)]
        return sequence(f"binomial(2n+{shift}, n)"), terms
    order = rng.randrange(1, 4)
    signature = [Fraction(rng.randint(-3, 3), rng.randint(1, 2)) for _ in range(order)]
    initial = [rng.randint(-9, 9) for _ in range(order)]
    return CFinite.from_recurrence(signature, initial), by_rule(signature, initial, count)


def test_slices_are_those_of_a_list(rng):
    s, terms = random_sequence(rng, 200)
    assert list(itertools.islice(s, 200)) == terms
    for step in (1, 2, 8, 9, 30, -1, -3, -9):
        for start, stop in [(rng.randrange(99), rng.randrange(99)) for _ in range(6)]:
            assert s[start:stop:step] == terms[start:stop:step]
        if step < 0:
            assert s[start::step] == terms[start::step]
        elif step < 9:
            assert s[start::step][:10] == terms[start::step][:10]
    assert s[:5] == s.terms(5) == terms[:5]


def test_operators_act_term_by_term(rng):
    (s, a), (t, b) = random_sequence(rng, 12), random_sequence(rng, 12)
    half = Fraction(1, 2)
    for operate in (
        lambda s, t: s + t,
        lambda s, t: s * t - t,
        lambda s, t: 3 - s**2 * half,
        lambda s, t: half + -s / Fraction(3) + 2 * t**0 - 1,
    ):
        assert operate(s, t)[:12] == list(map(operate, a, b))
    assert s.cauchy(t)[:12] == [sum(a[k] * b[n - k] for k in range(n + 1)) for n in range(12)]
    assert s.partial_sums()[:12] == list(itertools.accumulate(a))
    assert s.shift(2)[:10] == a[2:]


def test_indices_follow_the_offset():
    cubes = guess([n**3 for n in range(5, 15)], offset=5)
    assert (cubes[5], cubes[:7], cubes[-2], next(iter(cubes))) == (125, [125, 216], -8, 125)
    assert cubes[6:][:2] == cubes.with_offset(0)[1:3] == [216, 343]
    assert cubes[-1::2][:3] == [-1, 1, 27]
    late = sequence("a(n) = n*a(n-1), a(3) = 6")
    assert (late[4:][:2], (late**2)[:5], (late + 1)[:5]) == ([24, 120], [36, 576], [7, 25])
    for before in (lambda: late[2], lambda: late[2:], lambda: late[2:5]):
        with pytest.raises(cfinite.UndefinedError):
            before()


def test_equal_sequences_have_one_hash_whatever_their_kind():
    assert type(sequence("2^n")) is CFinite and type(sequence("n!")) is Holonomic
    assert len({CFinite("2^n"), Holonomic("2^n"), guess([1, 2, 4, 8])}) == 1
    assert sequence("2^n") != sequence("2^n").with_offset(1) != sequence("2^n") % 5 != "2^n"


def test_a_guess_marks_all_that_rests_on_it():
    guessed, stated = guess([1, 2, 4, 8, 16]), sequence("n!")
    assert (guessed.spare_terms, stated.spare_terms, (stated + 1).guessed) == (3, None, False)
    derived = [guessed[1:], stated * guessed, guessed % 7, sequence("g(n)+1", g=guessed)]
    assert all(s.guessed and "guess" in repr(s) and "guess" in s._repr_latex_() for s in derived)
    assert sequence("1, 2, 4, 8, 16").spare_terms == 3
    circle = "a(n) = 1 + binomial(n+1, 2) + binomial(n+1, 4)"
    assert prove(circle, a="2^n").counterexample == {"n": 5}
    for a in (guessed, guessed + 0, Holonomic("1, 2, 4, 8, 16")):
        proof = prove(circle, a=a)
        assert (proof.decided, proof.counterexample) == (False, None)


def test_residues():
    residues = guess([pow(3, n, 101) for n in range(9)], mod=101)
    assert type(residues) is CFiniteMod and residues == sequence("3^n") % 101
    assert residues[10**30] == pow(3, 10**30, 101)
    assert residues[0:300:100] == [1, 1, 1] and residues.period().period == 100
    assert sequence("n!").terms(1, start=100, mod=101) == [100]
    with pytest.raises(cfinite.InvalidInputError, match="residues"):
        residues + 1


def test_what_would_never_end_is_refused():
    s = sequence("F(n)")
    with pytest.raises(cfinite.InvalidInputError, match="endless"):
        list(s)
    with cfinite.limits(memory=10**7), pytest.raises(cfinite.LimitError):
        set(s)
    with pytest.raises(TypeError, match="endless"):
        assert 4 in s
    for huge in (slice(10**9), slice(0, 10**30, 2), slice(0, 10**11, 10**7), 10**18):
        with pytest.raises(cfinite.LimitError):
            s[huge]
    for bad in (slice(None, None, -1), slice(0, 5, 0), 10**30):
        with pytest.raises(cfinite.InvalidInputError):
            s[bad]


def test_candidates_read_back():
    partitions = [1, 1, 2, 3, 5, 7, 11, 15, 22, 30, 42, 56, 77, 101, 135]
    best = identify(partitions)[0]
    assert check(partitions, best) and best.next_terms[:2] == [176, 231]
    assert cfinite.terms(best.formula, 1, start=100) == [190569292]
    for s in (sequence("1/(1-x-x^3)"), sequence("n/2^n")):
        assert check(s[:30], s) and check(s[:30], s.closed_form())
    assert identify([3, 1, 4, 1, 5, 9, 2, 6]) == []


def test_verdicts_are_true_false_or_neither():
    assert check([1, 4, 9], "n^2", offset=1) and not check([1, 4, 9], "n^2")
    assert check([1, 4, 10], "n^2", offset=1).failures == [cfinite.Mismatch(3, 10, 9)]
    with pytest.raises(cfinite.ParseError, match="not checked"):
        bool(check([1, 2], "the number of ways to tile"))
    assert prove("F(2n) = F(n)L(n)") and not prove("F(n) = n")
    assert prove("F(n) = n").sides == (1, 2)
    assert prove("F(3n) = A*F(n)^3 + B*(-1)^n*F(n)").solution == {"A": "5", "B": "3"}
    with pytest.raises(cfinite.NotFoundError, match="neither"):
        bool(prove("a(n) < 100", a=guess([1, 2, 4, 8])))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_people_save_them(tmp_path, encoding):
    path = tmp_path / "b.txt"
    path.write_bytes("".join(f"{n} {n * n}\r\n" for n in range(3, 12)).encode(encoding))
    assert guess(path) == sequence("n^2", offset=3) and check(path, "n^2")
    with pytest.raises(cfinite.ParseError, match=r"pathlib\.Path"):
        guess(str(path))
    with pytest.raises(FileNotFoundError, match="absent"):
        guess(tmp_path / "absent")


def test_a_doubtful_reading_warns():
    with pytest.warns(UserWarning, match="title"):
        guess("one\n1\n2\n4\n8\n")


def test_a_letter_that_is_no_index_is_a_parameter():
    proof = prove("sum(r^k, k=0..n) = (r^(n+1)-1)/(r-1)")
    assert proof.summary == "Proved for all n >= 0, as an identity in r."
