"""The limits that calls are under."""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

from ._errors import InvalidInputError

MOST = 2**64 - 1

# Input, degree, memory and work, where None is the default. The native half reads this.
current: ContextVar[tuple[int | None, ...] | None] = ContextVar("cfinite.limits", default=None)


@contextmanager
def limits(
    *,
    input: float | None = None,
    degree: float | None = None,
    memory: float | None = None,
    work: float | None = None,
) -> Iterator[None]:
    """Set limits within a `with` block, for this thread or task. The others stay as they are.

    `input` counts bytes of text (256 MiB by default), `degree` terms or states (10**7), `memory`
    bytes (4 GiB), and `work` operations of about a nanosecond (4e12). A job whose estimate passes
    one raises LimitError.

    >>> with limits(memory=10**6):
    ...     sequence("F(n)")[10**8]
    Traceback (most recent call last):
    cfinite.LimitError: this needs about ...
    """
    asked = (input, degree, memory, work)
    if not all(limit is None or limit >= 0 for limit in asked):
        raise InvalidInputError("a limit must be a number from 0 up")
    outer = current.get() or (None,) * len(asked)
    token = current.set(
        tuple(old if new is None else int(min(new, MOST)) for old, new in zip(outer, asked))
    )
    try:
        yield
    finally:
        current.reset(token)


def no_limits() -> AbstractContextManager[None]:
    """Within a `with` block, refuse only what no machine could hold or finish."""
    return limits(input=math.inf, degree=math.inf, memory=math.inf, work=math.inf)
