"""The generator of reports, which needs no binary."""

from pathlib import Path

import pytest
from measure.reports.layouts import STYLES
from measure.reports.maker import make
from measure.reports.numbers import Form
from measure.reports.results import SHAPES, Result, read
from measure.reports.series import Period, series_of


def test_a_seed_gives_the_same_reports_and_every_other_has_a_fault() -> None:
    reports = [make(1, number) for number in range(200)]
    assert reports[:20] == [make(1, number) for number in range(20)]
    assert {report.style for report in reports} == set(STYLES)
    assert {report.result.shape for report in reports} == set(SHAPES)
    for number, report in enumerate(reports):
        assert bool(report.fault) == (number % 2 == 0)
        assert report.text.replace("\n", "").isprintable() and "{" not in report.text
        if fault := report.fault:
            assert report.text[fault.start:fault.end] not in ("", fault.instead_of)


@pytest.mark.parametrize(("form", "false", "is_fault"), [
    (Form("count", 0), 46_310, True),
    (Form("count", 0), 50_000, False),  # it may be rounded
    (Form("count", -2, hedge="about"), 48_300, False),
    (Form("count", -2, hedge="over"), 31_200, False),
    (Form("count", -2, hedge="over"), 61_200, True),
])
def test_a_false_figure_is_beyond_its_rounding(form: Form, false: float, is_fault: bool) -> None:
    assert form.belies(false, 46_130) == is_fault


def test_columns_are_told_apart() -> None:
    rows = [[2024, 4, 7, 0.05], [2025, 1, 9, 0.04]]
    orders, rate = series_of(Result("given", ["year", "quarter", "orders", "churn_rate"], rows))
    assert (orders.measure.adds, orders.points) == (True, {Period(2024, 4): 7, Period(2025, 1): 9})
    assert (rate.measure.adds, list(rate.points.values())) == (False, [5, 4])


def test_given_rows_may_have_gaps_zeros_and_losses(tmp_path: Path) -> None:
    (tmp_path / "rows.csv").write_text("team,profit,tickets\nRed,-120.5,0\nBlue,0,\nGreen,980,14\nGold,980,3\n")
    given = [read(tmp_path / "rows.csv")]
    assert [series.whole for series in series_of(given[0])] == [True, False]
    assert all(make(1, number, given).text for number in range(100))
