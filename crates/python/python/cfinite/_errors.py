"""The exceptions. A fact that does not apply to one is None."""


class Error(Exception):
    """The base of every exception of cfinite."""


class ParseError(Error, ValueError):
    """A formula, a list of terms or a game file could not be read.

    `span` is the start and the end of the characters at fault in a formula. `line` is the line at
    fault in terms or a game file, from 1.
    """

    span: tuple[int, int] | None = None
    line: int | None = None


class InvalidInputError(Error, ValueError):
    """An argument, or the rules of a game, are not allowed."""


class UndefinedError(Error, ArithmeticError):
    """What was asked for does not exist: a divergent sum, or an infinite mean."""


class DivisionError(UndefinedError, ZeroDivisionError):
    """A divisor is zero."""


class NotFoundError(Error):
    """The input is sound, but a search found no rule or proof.

    After a guess, no rule with fewer than `complexity` starting values fits, and it takes at least
    `terms_needed` terms to confirm one. After a holonomic guess, `excluded` lists the largest pairs
    (order, degree) that the terms rule out.
    """

    complexity: int | None = None
    terms_needed: int | None = None
    excluded: list[tuple[int, int]] | None = None


class LimitError(Error):
    """The job passes a limit; see `limits`.

    `limit` is "input", "nesting", "degree", "memory" or "work". `needed` is an estimate, and
    `allowed` the limit's value.
    """

    limit: str
    needed: int | None = None
    allowed: int | None = None


class InternalError(Error):
    """cfinite has a bug, or the system gave it no threads."""
