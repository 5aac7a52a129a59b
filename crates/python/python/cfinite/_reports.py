"""Results that are plain facts. The native half fills their fields in order."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from ._errors import NotFoundError, ParseError
from ._native import Polynomial, displayed

Exact = int | Fraction
Figure = TypeVar("Figure", bound=Exact | Decimal)


@dataclass(frozen=True)
class Candidate:
    """A rule that `identify` found. It gives every term, which is evidence but no proof.

    `check` and `terms` take it, or its `formula`. It explains `spare_terms` terms beyond those that
    determine it.
    """

    kind: str
    formula: str
    spare_terms: int
    next_terms: list[Exact]

    def __str__(self) -> str:
        return self.formula


@dataclass(frozen=True)
class Mismatch:
    """A term that a formula does not give. `expected` is None unless that is a rational number."""

    index: int
    given: Exact
    expected: Exact | None


@dataclass(frozen=True)
class Check:
    """Whether a formula gives some terms. It is true if the formula holds.

    `holds_from` is the least index from which it gives every term, and `failures` lists up to ten
    that it does not. A formula that states no range also holds if it fails only within both the
    first 20 terms and their first third. One that is unread has a `reason`, and no truth value.
    """

    verdict: Literal["holds", "fails", "unread"]
    holds_from: int | None
    failures: list[Mismatch]
    reason: str | None
    _text: str = field(repr=False)

    def __bool__(self) -> bool:
        if self.reason is not None:
            raise ParseError(f"the formula was not checked: {self.reason}")
        return self.verdict == "holds"

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Proof:
    """The verdict on a claim. It is true if proved, false if refuted, and neither if undecided.

    `summary` is the verdict in a sentence, and `reason` what it rests on. `starts` has the first
    value claimed of each index. A refuted claim may have a `counterexample`, the two `sides` there,
    and an index that it `holds_from`. `solution` has the value of each unknown constant.
    """

    proved: bool
    decided: bool
    summary: str
    reason: str = field(repr=False)
    starts: dict[str, int] = field(repr=False)
    counterexample: dict[str, int] | None = field(repr=False)
    sides: tuple[Exact, Exact] | None = field(repr=False)
    holds_from: int | None = field(repr=False)
    solution: dict[str, str] = field(repr=False)

    def __bool__(self) -> bool:
        if not self.decided:
            raise NotFoundError(f"the claim is neither proved nor refuted. {self.reason}")
        return self.proved

    def __str__(self) -> str:
        return f"{self.summary}\n{self.reason}".strip()


@dataclass(frozen=True)
class _Formula:
    text: str
    latex: str = field(repr=False)
    _code: str = field(repr=False)

    def to_sympy(self, symbol: Any = None) -> Any:
        """This formula as a SymPy expression in `symbol`, which by default is Symbol("n")."""
        from ._sympy import formula

        return formula(self._code, symbol)

    def _sympy_(self) -> Any:
        return self.to_sympy()

    def _repr_latex_(self) -> str | None:
        return displayed(self.latex)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class ClosedForm(_Formula):
    """A formula in n, as `text` and `latex`, that gives a sequence from index `holds_from` on."""

    holds_from: int

    def _repr_latex_(self) -> str | None:
        return displayed(rf"{self.latex}\quad (n \ge {self.holds_from})")


@dataclass(frozen=True)
class Asymptotics(_Formula):
    """The term that leads a sequence for large n, as `text` and `latex`.

    If it is `certified`, each decimal is wrong by less than one unit of its last digit. Otherwise it
    is an estimate.
    """

    certified: bool

    def _repr_latex_(self) -> str | None:
        standing = "" if self.certified else r"\quad\text{(estimated)}"
        return displayed(rf"a_n \sim {self.latex}{standing}")


@dataclass(frozen=True)
class Period:
    """Residues repeat with `period`, after `preperiod` terms.

    That rests on the `probable_primes`, if there are any: numbers above 2**64 taken for primes.
    """

    period: int
    preperiod: int
    probable_primes: list[int]


@dataclass(frozen=True)
class Factorization:
    """A `constant` times `factors`: irreducible integer polynomials, each with its power."""

    constant: Exact
    factors: list[tuple[Polynomial, int]]
    _text: str = field(repr=False)
    _latex: str = field(repr=False)

    def to_sympy(self, symbol: Any = None) -> Any:
        """This product as a SymPy expression in `symbol`, which by default is Symbol("x")."""
        from ._sympy import product

        return product(self.constant, [f.to_sympy(symbol) ** power for f, power in self.factors])

    def _sympy_(self) -> Any:
        return self.to_sympy()

    def _repr_latex_(self) -> str | None:
        return displayed(self._latex)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Moments(Generic[Figure]):
    """`raw[r]` is the mean of X**r and `central[r]` that of (X - mean)**r, from r = 0.

    They may be given an event, such as that play ends, which has this `chance`.
    """

    chance: Figure
    raw: list[Figure]
    central: list[Figure]

    @property
    def mean(self) -> Figure:
        """The mean. It takes an order of at least 1."""
        return self._of_order(self.raw, 1)

    @property
    def variance(self) -> Figure:
        """The variance. It takes an order of at least 2."""
        return self._of_order(self.central, 2)

    @staticmethod
    def _of_order(moments: list[Figure], order: int) -> Figure:
        if order >= len(moments):
            raise AttributeError(f"this needs moments up to order {order}")
        return moments[order]


@dataclass(frozen=True)
class RaceMoments(Generic[Figure]):
    """The moments of the `rounds` given each player's win, and of all `turns` given an end.

    There is None for what cannot happen.
    """

    rounds: list[Moments[Figure] | None]
    turns: Moments[Figure] | None


@dataclass(frozen=True)
class CrossCheck:
    """Whether independent `methods` found the same. It is true if they did."""

    agrees: bool
    methods: list[str]
    _text: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.agrees

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Chart:
    """A picture, which Jupyter shows."""

    svg: str = field(repr=False)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture to an SVG file."""
        Path(path).write_text(self.svg, encoding="utf-8")

    def _repr_svg_(self) -> str:
        return self.svg
