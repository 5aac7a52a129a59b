from xml.etree import ElementTree

import cfinite
import pytest
from cfinite import Chain, FirstTo, PileGame, Race, x
from IPython.core.formatters import DisplayFormatter

DIE = PileGame("d6", 20)
FIBONACCI = cfinite.sequence("F(n)")


def shown(value):
    return DisplayFormatter().format(value)[0]


@pytest.mark.parametrize(
    ("value", "latex"),
    [
        (x**2 / 3, r"\frac{x^{2}}{3}"),
        (1 / (1 - x), r"\frac{1}{1-x}"),
        ((x**2 - 1).factor(), r"\left(x-1\right)"),
        (FIBONACCI, "a_{n-2}"),
        (FIBONACCI.closed_form(), r"\sqrt{5}"),
        (cfinite.sequence("n!").asymptotics(), "estimated"),
    ],
)
def test_jupyter_shows_latex(value, latex):
    assert latex in shown(value)["text/latex"]


def test_a_browser_is_spared_long_formulas():
    assert "text/latex" not in shown((x + 1) ** 500)


@pytest.mark.parametrize(
    "value", [DIE.length(), Race([DIE, DIE]), FirstTo(9, 0.6), FirstTo(9, 0.6, win_by=2)]
)
def test_jupyter_shows_charts(value, tmp_path):
    value.plot().save(tmp_path / "chart.svg")
    saved = (tmp_path / "chart.svg").read_text(encoding="utf-8")
    assert shown(value)["image/svg+xml"] == shown(value.plot())["image/svg+xml"] == saved
    assert "Mean" in "".join(ElementTree.fromstring(saved).itertext())


def test_a_name_stays_text_in_a_chart():
    name = "<script>&"
    chart = Chain.explore(name, {name: {0: 1}}).length().plot()
    assert name in "".join(ElementTree.fromstring(chart.svg).itertext())
