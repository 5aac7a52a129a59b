import itertools
import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import cfinite
import numpy
import pytest
from cfinite import Board, Chain, FirstTo, GameFile, PileGame, Race

HALF = Fraction(1, 2)


def chances_by_plays(steps, target, turns):
    """The chance of ending at each turn, from all sequences of steps."""
    ends = Counter()
    for play in itertools.product(steps, repeat=turns):
        piles = itertools.accumulate(play, lambda pile, step: max(0, pile + step), initial=0)
        ends[next((turn for turn, pile in enumerate(piles) if pile >= target), None)] += 1
    return [Fraction(ends[turn], len(steps) ** turns) for turn in range(turns + 1)]


def test_three_ways_to_state_a_game_agree_with_its_plays(rng):
    steps, target = [rng.randint(1, 3), rng.randint(-2, 2), -1], rng.randint(1, 5)

    def moves(pile):
        return [(max(0, pile + step), (1, 3)) for step in steps if pile < target]

    pile, expected = PileGame(steps, target), chances_by_plays(steps, target, 6)
    assert pile.cross_check() and len(pile.cross_check().methods) >= 3
    for game in (pile, Board(pile.steps.items(), target), Chain.explore(0, moves)):
        length = game.length()
        assert length.chances(7) == length.generating_function().series(7) == expected
        assert (length.chance(6), length.cumulative(7)[6]) == (expected[6], sum(expected))
        assert length.mean() == length.moments(2).mean == sum(length.visits().values())
        assert length.outcomes() == pile.length().outcomes() and min(length.outcomes()) >= target
        certified = length.variance(digits=20)
        assert type(certified) is Decimal
        assert abs(Fraction(certified) - length.variance()) <= length.variance() / 10**19


def test_states_are_any_hashable_values():
    class Alike:
        def __repr__(self):
            return "alike"

    left, right = Alike(), Alike()
    rules = {(0, "a"): {left: 0.25, frozenset(): 0.75}, frozenset(): [(right, HALF), (None, HALF)]}
    chain = Chain.explore((0, "a"), rules)
    assert chain.length().outcomes() == {left: 0.25, right: 0.375, None: 0.375}
    assert chain.states == [(0, "a"), frozenset()] and chain.length(frozenset()).mean() == 1
    costs = chain.length().cost_moments(1, at={left: 8}, on_move={(frozenset(), right): 16})
    assert costs.mean == 2 + 6
    with pytest.raises(cfinite.InvalidInputError, match="no state"):
        chain.length("elsewhere")


def test_an_exception_in_the_rules_comes_back_as_itself():
    mine, calls = LookupError("mine"), []

    def moves(state):
        calls.append(state)
        yield state + 1, HALF
        if state == 3:
            raise mine
        yield state + 2, HALF

    with pytest.raises(LookupError) as caught:
        Chain.explore(0, moves)
    assert caught.value is mine and calls == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("moves", "error", "words"),
    [
        (lambda state: [([], 1)], TypeError, "unhashable"),
        (lambda state: [1, 2], TypeError, "pair"),
        (lambda state: [(1, None)], TypeError, "chance"),
        (lambda state: [(1, HALF)], cfinite.InvalidInputError, "from `0`.* 1/2"),
        (lambda state: [(state + 1, 1)], cfinite.LimitError, "ever new states"),
        (lambda state: itertools.repeat((0, HALF)), cfinite.LimitError, "memory"),
        (7, TypeError, "function"),
    ],
)
def test_bad_rules(moves, error, words):
    with cfinite.limits(memory=10**6), pytest.raises(error, match=words):
        Chain.explore(0, moves)


def test_a_matrix():
    weather = Chain.from_matrix(numpy.array([[0.9, 0.1], [0.5, 0.5]]), ["sun", "rain"]).length()
    assert weather.long_run() == {"sun": Fraction(5, 6), "rain": Fraction(1, 6)}
    assert weather.visits() == {"sun": None, "rain": None} and weather._repr_svg_() is None
    with pytest.raises(cfinite.UndefinedError):
        weather.mean()
    assert Chain.from_matrix([[1, 0], ["1/4", "3/4"]]).length(1).mean() == 4
    for rows, names in [([], None), ([[1, 0]], None), ([[1, 0], [0, 1]], "aa"), ([[1]], "ab")]:
        with pytest.raises(cfinite.InvalidInputError):
            Chain.from_matrix(rows, names)


def test_a_board_has_the_rules_of_a_game_file(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text(
        'steps = "3,2,-1"\ntarget = 12\nstart = 4\novershoot = "bounce"\nfloor = "ruin"\n'
        "again = [2]\nrepeat = [5]\nskip = { 8 = 2 }\ncosts = { win = 10 }\n"
        'jumps = { 3 = 9, 7 = { 1 = "1/4", 7 = "3/4" } }\n',
        encoding="utf-8-sig",
    )
    jumps = {3: 9, 7: {1: 0.25, 7: 0.75}}
    rules = {"overshoot": "bounce", "floor": "ruin", "again": [2], "repeat": [5], "skip": {8: 2}}
    board, file = Board([3, 2, -1], 12, jumps=jumps, **rules), GameFile(path)
    assert (file.game, file.start) == (board, 4)
    assert file.length().cost_moments(1).mean == 10 * board.length(4).outcomes()["win"]
    path.write_text('steps = "d6"\ntarget = 9\njumps = { 1 = 38 }')
    with pytest.raises(cfinite.ParseError, match=r"game\.toml") as caught:
        GameFile(path)
    assert caught.value.line == 3


def test_published_values(root):
    examples = root / "crates/games/examples"
    assert GameFile(examples / "tennis.toml").length().outcomes()["server"] == Fraction(208, 243)
    chutes = GameFile(examples / "chutes-and-ladders.toml")
    assert chutes.length().mean(digits=6) == Decimal("39.2251")
    assert Race([PileGame([1, -1], 3)] * 2).win_probabilities()[0] == Fraction(48, 91)


def test_a_race_of_unequal_players():
    coin = PileGame([1, 0], 1)
    race = Race([coin, PileGame([1], 2).length()])
    assert race.win_probabilities() == [0.75, 0.25] and race.cross_check()
    assert [f(1) for f in race.win_generating_functions()] == [0.75, 0.25]
    moments = race.moments(1)
    assert (moments.rounds[1].mean, moments.turns.mean) == (2, Fraction(9, 4))
    for players in ([coin, 3], coin):
        with pytest.raises(TypeError, match="game"):
            Race(players)


def test_a_match_agrees_with_the_binomial_law(rng):
    n, p = rng.randint(1, 9), Fraction(rng.randint(1, 9), 10)
    rounds, match = 2 * n - 1, FirstTo(n, p)
    wins = sum(math.comb(rounds, k) * p**k * (1 - p) ** (rounds - k) for k in range(n, 2 * n))
    assert match.win_probability() == wins == sum(c for z, c in match.profit_law().items() if z > 0)
    assert match.moments("profit", 1).mean == sum(z * c for z, c in match.profit_law().items())
    deuce = FirstTo(n + 1, p, win_by=2).with_score(n, n)
    assert deuce.win_probability() == p**2 / (p**2 + (1 - p) ** 2)
    assert FirstTo.polya(2, 2, 1).win_probability() == Fraction(7, 10)
    assert FirstTo.anti_ok_corral(n).win_probability() == HALF
