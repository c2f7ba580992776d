"""Works out a result's labels, periods and measures, and the series of values that a report can speak of."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from .glossary import KEYS
from .results import Cell, Result

PERCENT = r"rate|pct|percent|percentage|share"
AVERAGE = r"avg|average|mean|median|min|max|per|price|rating|score|ratio|age"
MONEY = r"revenue|sales|profit|spend|premium|mrr|cost|costs|amount|price|value|income|salary|fee|budget|balance"
LEVEL = r"customers|users|distinct|unique|active|headcount|balance|stock|cumulative|running"  # these do not add up


class Period(NamedTuple):
    year: int
    quarter: int = 0
    month: int = 0
    day: int = 0

    @property
    def grain(self) -> str:
        return "day" if self.day else "month" if self.month else "quarter" if self.quarter else "year"


Key = str | Period


@dataclass(frozen=True)
class Measure:
    key: str
    unit: str  # money, count, number or percent
    adds: bool


@dataclass(frozen=True)
class Series:
    """One measure along the labels or along time. The scope holds the other of the two still."""

    measure: Measure
    axis: str  # label, time, or none for a single row
    noun: str  # what its keys are, such as region or month
    points: dict[Key, float]
    scope: Key = ""
    summed: bool = False  # over the other axis
    whole: bool = True  # no LIMIT or NULL hides a value
    ranked: bool = True  # no hidden value can be higher


def says(pattern: str, key: str) -> bool:
    return any(re.fullmatch(pattern, word) for word in re.split(r"[\W_]+", key))


def measure_of(key: str, cells: list[float]) -> Measure:
    counted = all(isinstance(cell, int) for cell in cells) and not says(AVERAGE, key)
    money = says(MONEY, key) and not says("count|number|num", key)
    unit = "percent" if says(PERCENT, key) else "money" if money else "count" if counted else "number"
    return Measure(key, unit, unit in ("money", "count") and not says(f"{AVERAGE}|{LEVEL}", key))


def take_periods(columns: dict[str, list[Cell]]) -> list[Period]:
    """Removes the columns that give each row's period."""
    def all_are(pattern: str, key: str) -> bool:
        return key in columns and all(re.fullmatch(pattern, str(cell)) for cell in columns[key])

    for key in columns:
        if all_are(r"\d{4}-(0[1-9]|1[0-2])(-\d\d)?([ T]00:00:00Z?)?", key):
            dates = [[*map(int, str(cell)[:10].split("-")), 1][:3] for cell in columns.pop(key)]
            daily = any(day != 1 for _, _, day in dates) or says("day", key)
            return [Period(year) if key == "year" else Period(year, (month + 2) // 3) if key == "quarter"
                    else Period(year, 0, month, day * daily) for year, month, day in dates]
    if not all_are(r"\d{4}", "year"):
        return []
    found = [Period(int(str(cell))) for cell in columns.pop("year")]
    for key, pattern in (("month", r"[1-9]|1[0-2]"), ("quarter", r"Q?[1-4]")):
        if all_are(pattern, key):
            parts = [int(str(cell).lstrip("Q")) for cell in columns.pop(key)]
            return [Period(p.year, n * (key == "quarter"), n * (key == "month")) for p, n in zip(found, parts, strict=True)]
    return found


def cells_of(result: Result) -> tuple[str, dict[Measure, dict[tuple[Key, Key], float]], list[Key]]:
    """The name of the labels, each measure's values by label and period, and the labels."""
    columns = {KEYS.get(name.lower(), name.lower()): [row[at] for row in result.rows] for at, name in enumerate(result.columns)}
    count = len(result.rows)
    when: list[Key] = [*take_periods(columns)] or [""] * count
    texts = [key for key, cells in columns.items() if any(isinstance(cell, str) for cell in cells)]
    ids = [key for key in columns if key not in texts and says("id|rank|code|year|quarter|month|week|hour", key.split("_")[-1])]
    labels: list[Key] = [" / ".join(f"{key} " * (not texts) + str(columns[key][at]) for key in texts or ids)
                         for at in range(count)]
    noun = texts[0].removesuffix("_name") if len(texts) == 1 else "row"
    if len(set(zip(labels, when, strict=True))) < count:
        noun, labels, when = "row", [f"row {at + 1}" for at in range(count)], [""] * count
    found: dict[str, dict[tuple[Key, Key], float]] = {}
    for key in (key for key in columns if key not in texts + ids):
        wide = None if when[0] else re.fullmatch(r"(.+)_(20\d\d)", key)
        for label, period, cell in zip(labels, when, columns[key], strict=True):
            if isinstance(cell, int | float):
                name, at = (KEYS.get(wide[1], wide[1]), Period(int(wide[2]))) if wide else (key, period)
                found.setdefault(name, {})[label, at] = cell
    measures = {}
    for key, cells in found.items():
        measure = measure_of(key, list(cells.values()))
        fraction = measure.unit == "percent" and not says("pct|percent.*", key) and max(map(abs, cells.values())) <= 1
        measures[measure] = {at: round(cell * 100, 8) if fraction else cell for at, cell in cells.items()}
    return noun, measures, list(dict.fromkeys(labels))


def series_of(result: Result) -> list[Series]:
    noun, measures, labels = cells_of(result)
    found: list[Series] = []
    for measure, cells in measures.items():
        periods = sorted({period for _, period in cells if isinstance(period, Period)})
        times: list[Key] = [*periods] or [""]
        grain = periods[0].grain if periods else ""
        full = len(cells) == len(labels) * len(times) and len(cells) >= len(result.rows)
        whole, ranked = full and not result.sql, full and (not result.sql or not found)
        if len(labels) == len(times) == 1:
            found.append(Series(measure, "none", noun, {"": next(iter(cells.values()))}, times[0] or labels[0]))
        if len(labels) > 1:
            found += [Series(measure, "label", noun, {label: cells[label, time] for label in labels if (label, time) in cells},
                             time, False, whole, ranked) for time in times]
        if len(times) > 1:
            found += [Series(measure, "time", grain, {time: cells[label, time] for time in times if (label, time) in cells},
                             label, False, whole, ranked) for label in labels]
        if len(labels) > 1 and len(times) > 1 and whole and measure.adds:
            by_label = {label: sum(cells[label, time] for time in times) for label in labels}
            by_time = {time: sum(cells[label, time] for label in labels) for time in times}
            found += [Series(measure, "label", noun, by_label, summed=True), Series(measure, "time", grain, by_time, summed=True)]
    return [series for series in found if series.points]
