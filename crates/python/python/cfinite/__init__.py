"""Exact computer algebra: guess, check and prove formulas, and solve games of chance.

>>> fibonacci = guess([0, 1, 1, 2, 3, 5, 8, 13])
>>> fibonacci[100]
354224848179261915075
>>> PileGame("d6", target=10).length().mean(digits=5)
Decimal('3.3237')
"""

from . import _native
from ._errors import (
    DivisionError,
    Error,
    InternalError,
    InvalidInputError,
    LimitError,
    NotFoundError,
    ParseError,
    UndefinedError,
)
from ._limits import limits, no_limits
from ._native import (
    Board,
    CFinite,
    CFiniteMod,
    Chain,
    FirstTo,
    GameFile,
    Holonomic,
    Length,
    PileGame,
    Polynomial,
    Race,
    RationalFunction,
    Sequence,
    check,
    guess,
    identify,
    prove,
    sequence,
    terms,
)
from ._reports import (
    Asymptotics,
    Candidate,
    Chart,
    Check,
    ClosedForm,
    CrossCheck,
    Factorization,
    Mismatch,
    Moments,
    Period,
    Proof,
    RaceMoments,
)

__version__: str = _native.VERSION

x: Polynomial = Polynomial([0, 1])

__all__ = [
    "Asymptotics",
    "Board",
    "CFinite",
    "CFiniteMod",
    "Candidate",
    "Chain",
    "Chart",
    "Check",
    "ClosedForm",
    "CrossCheck",
    "DivisionError",
    "Error",
    "Factorization",
    "FirstTo",
    "GameFile",
    "Holonomic",
    "InternalError",
    "InvalidInputError",
    "Length",
    "LimitError",
    "Mismatch",
    "Moments",
    "NotFoundError",
    "ParseError",
    "Period",
    "PileGame",
    "Polynomial",
    "Proof",
    "Race",
    "RaceMoments",
    "RationalFunction",
    "Sequence",
    "UndefinedError",
    "check",
    "guess",
    "identify",
    "limits",
    "no_limits",
    "prove",
    "sequence",
    "terms",
    "x",
]

# Tracebacks and pickles then name the package, and the private modules may change.
for _public in map(globals().get, __all__):
    if isinstance(_public, type) and _public.__module__ != __name__:
        _public.__module__ = __name__
