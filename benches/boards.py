"""Games as chains, for cases.py. A state's line lists its moves as next state and weight; play
begins at state 0, and the ends are numbered after the states.
"""

import tomllib
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

State = TypeVar("State", bound=Hashable)
EXAMPLES = Path(__file__).resolve().parent.parent / "crates/games/examples"
DIE = range(1, 7)


def explore(
    start: State, ends: Sequence[str], moves: Callable[[State], Iterator[tuple[State | str, int]]]
) -> list[list[int]]:
    states, rows = [start], []
    numbers: dict[State | str, int] = {start: 0}
    for state in states:
        row: Counter[State | str] = Counter()
        for to, weight in moves(state):
            row[to] += weight
            if not isinstance(to, str) and to not in numbers:
                numbers[to] = len(states)
                states.append(to)
        rows.append(row)
    numbers |= {end: len(states) + place for place, end in enumerate(ends)}
    return [[n for to, weight in row.items() for n in (numbers[to], weight)] for row in rows]


def example(name: str) -> tuple[dict[str, Any], dict[int, int]]:
    """The rules of a board, and its jumps."""
    rules = tomllib.loads((EXAMPLES / f"{name}.toml").read_text())
    return rules, {int(square): to for square, to in rules["jumps"].items()}


def risk(armies: int) -> list[list[int]]:
    """A battle to the last army, with up to three dice against two."""

    @cache
    def losses(attack: int, defence: int) -> Counter[int]:
        """The attacker's."""
        throws = product(DIE, repeat=attack + defence)
        duels = (zip(sorted(t[:attack])[::-1], sorted(t[attack:])[::-1]) for t in throws)
        return Counter(sum(a <= d for a, d in pairs) for pairs in duels)

    def moves(state: tuple[int, int]) -> Iterator[tuple[tuple[int, int] | str, int]]:
        dice = min(state[0], 3), min(state[1], 2)
        for lost, weight in losses(*dice).items():
            attack, defence = state[0] - lost, state[1] - min(dice) + lost
            yield ("held" if not attack else "taken" if not defence else (attack, defence)), weight

    return explore((armies, armies), ["taken", "held"], moves)


def chutes_and_ladders() -> list[list[int]]:
    rules, jumps = example("chutes-and-ladders")

    def moves(square: int) -> Iterator[tuple[int | str, int]]:
        for to in (jumps.get(square + step, square + step) for step in DIE):
            yield ("won" if to == rules["target"] else square if to > rules["target"] else to), 1

    return explore(0, ["won"], moves)


def goose_for_two() -> list[list[int]]:
    """Whoever is landed on goes to where the other came from. Only that frees a player from the
    well or the prison, so both can be caught. The inn costs one turn.
    """
    rules, jumps = example("goose")
    target, (inn, *traps) = rules["target"], map(int, rules["skip"])
    # The mover's square and whether it must wait, the same for the other, and the mover's seat.
    Position = tuple[int, int, int, int, int]

    def landing(square: int, step: int) -> int:
        square += step
        if square > target:
            square, step = 2 * target - square, -step
        return landing(square, step) if square in rules["repeat"] else jumps.get(square, square)

    def moves(state: Position) -> Iterator[tuple[Position | str, int]]:
        own, waits, other, other_waits, seat = state
        if own in traps and other in traps:
            yield "draw", 1
        elif waits or own in traps:
            yield (other, other_waits, own, 0, 1 - seat), 1
        else:
            for to in (landing(own, sum(dice)) for dice in product(DIE, DIE)):
                moved = (own, 0) if to == other else (other, other_waits)
                yield "AB"[seat] if to == target else (*moved, to, int(to == inn), 1 - seat), 1

    return explore((0, 0, 0, 0, 0), ["A", "B", "draw"], moves)
