"""The examples of the manual and of the docstrings do what they say."""

import doctest
import inspect
from fractions import Fraction

import cfinite
import pytest

PUBLIC = {name: getattr(cfinite, name) for name in cfinite.__all__ if name != "x"}
MEMBERS = {
    f"{name}.{member}": getattr(owner, member)
    for name, owner in PUBLIC.items()
    if inspect.isclass(owner)
    for member, value in vars(owner).items()
    if not member.startswith("_") and (callable(value) or inspect.isdatadescriptor(value))
}


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_pages(root, page):
    result = doctest.testfile(str(root / page), module_relative=False, encoding="utf-8")
    assert result.attempted > 0 and result.failed == 0


def test_docstrings():
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for name, item in {"cfinite": cfinite, **PUBLIC, **MEMBERS}.items():
        assert item.__doc__, name
        names = {**vars(cfinite), "Fraction": Fraction}
        runner.run(doctest.DocTestParser().get_doctest(item.__doc__, names, name, None, None))
    assert runner.tries > 20 and runner.failures == 0
