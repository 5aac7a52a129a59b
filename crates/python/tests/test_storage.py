import copy
import json
import pickle
from pathlib import Path

import cfinite
import pytest
from cfinite import Board, Chain, FirstTo, GameFile, PileGame, Race, guess, sequence, x

DIE = PileGame("d6", 9)
GUESS = guess([1, 2, 4, 8, 16], offset=3)
RULES = [
    x**2 / 3,
    x / (1 - x),
    sequence("F(n)"),
    sequence("n!"),
    sequence("F(n)") % 9,
    DIE,
    Board("d6", 9, jumps={1: 5, 2: {0: 0.5, 3: 0.5}}, skip={4: 1}),
    FirstTo.polya(5, 2, 1).with_score(1, 0),
    FirstTo(11, 0.55, win_by=2),
]
VALUES = [
    *RULES,
    GUESS,
    GUESS + 1,
    cfinite.identify([1, 8, 27, 64, 125, 216, 343])[0],
    cfinite.check([1, 2], "n"),
    cfinite.prove("F(n) = n"),
    GUESS.closed_form(),
    GUESS.asymptotics(),
    (GUESS % 7).period(),
    (x**2 - 1).factor(),
    DIE.length().moments(2, digits=5),
    Race([DIE, DIE]).moments(1),
    DIE.cross_check(),
]


def lengths():
    file = GameFile(Path(__file__).resolve().parents[2] / "games/examples/tennis.toml")
    chain = Chain.explore((0, 0), {(0, 0): {(0, 1): 1}, (0, 1): {(0, 0): 0.5, None: 0.5}})
    return [DIE.length(2), chain.length((0, 1)), file.length("deuce"), file.game.length()]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_pickles(value):
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        pickled = pickle.dumps(value, protocol)
        assert (pickle.loads(pickled), repr(pickle.loads(pickled))) == (value, repr(value))
        assert b"cfinite._" not in pickled
    assert copy.deepcopy(value) == value


def test_pickled_games():
    race = Race(lengths())
    reopened = pickle.loads(pickle.dumps(race))
    assert reopened.win_probabilities(digits=9) == race.win_probabilities(digits=9)
    assert [it.visits() for it in reopened.players] == [it.visits() for it in race.players]


def test_the_pickles_of_a_release_still_open():
    """The file is never edited. It holds the first values of each list above."""
    values, players = pickle.loads((Path(__file__).parent / "0.2.0.pickle").read_bytes())
    assert len(values) == 21 and len(players) == 4
    # The wording of a report may change.
    assert values[:11] == VALUES[:11] and values[9].spare_terms == 3 and values[10].guessed
    assert [type(value) for value in values] == [type(value) for value in VALUES[:21]]
    assert (values[13].counterexample, values[18]) == ({"n": 2}, VALUES[18])
    assert [it.outcomes() for it in players] == [it.outcomes() for it in lengths()]


def test_json_is_the_stored_format():
    stored = {"offset": 0, "signature": ["1", "1"], "initial": ["0", "1"]}
    assert json.loads(sequence("F(n)").to_json()) == stored
    for rule in RULES:
        assert type(rule).from_json(rule.to_json()) == rule
        with pytest.raises(cfinite.ParseError):
            type(rule).from_json('{"offset": ')
