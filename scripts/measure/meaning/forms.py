"""Gives a result another form that says the same: each is exact, and the query, a name or the text declares it."""

import math
from dataclasses import dataclass, field, replace
from random import Random

from .query import Query
from .sql import Columns, Style
from .worlds import Rows, Worlds

DIALECTS = ("duckdb", "databricks", "postgres")


def dated(duckdb: str, databricks: str, postgres: str) -> tuple[str, ...]:
    return f"strftime({{d}}, '{duckdb}')", f"date_format({{d}}, '{databricks}')", f"to_char({{d}}, '{postgres}')"


# One spelling for all dialects, or one for each. A semicolon parts two columns.
PERIODS: dict[str, list[tuple[str, ...]]] = {
    "month": [
        dated("%Y-%m", "yyyy-MM", "YYYY-MM"), dated("%Y-%m", "yyyy-MM", "YYYY-MM"), dated("%b %Y", "MMM yyyy", "Mon YYYY"),
        dated("%B %Y", "MMMM yyyy", "FMMonth YYYY"), dated("%m/%Y", "MM/yyyy", "MM/YYYY"), dated("%Y/%m", "yyyy/MM", "YYYY/MM"),
        dated("%Y%m", "yyyyMM", "YYYYMM"), dated("%Y-%b", "yyyy-MMM", "YYYY-Mon"), dated("%Y-%m-01", "yyyy-MM-01", "YYYY-MM-01"),
        ("last_day({d})", "last_day({d})", "(date_trunc('month', {d}) + INTERVAL '1 month' - INTERVAL '1 day')::date"),
        ("CAST(date_trunc('month', {d}) AS DATE)",), ("year({d}) * 100 + month({d})",), ("year({d});month({d})",),
        ("year({d});month({d})",), ("substr(CAST({d} AS VARCHAR), 1, 7)",),
        ("year({d});monthname({d})", "year({d});date_format({d}, 'MMMM')", "year({d});to_char({d}, 'FMMonth')")],
    "quarter": [
        ("concat(year({d}), '-Q', quarter({d}))",), ("concat('Q', quarter({d}), ' ', year({d}))",),
        ("concat(year({d}), 'Q', quarter({d}))",), ("concat(year({d}), ' Q', quarter({d}))",), ("year({d});quarter({d})",),
        ("year({d});concat('Q', quarter({d}))",), ("CAST(date_trunc('quarter', {d}) AS DATE)",)],
    "year": [("CAST({x} AS VARCHAR)",), ("date_trunc('year', {d})",), dated("%Y", "yyyy", "YYYY")],
    "month_of_year": [dated("%B", "MMMM", "FMMonth"), dated("%b", "MMM", "Mon"), dated("%m", "MM", "MM")],
    "quarter_of_year": [("concat('Q', {x})",), ("'Q' || CAST({x} AS VARCHAR)",)],
    "day": [dated("%Y-%m-%d", "yyyy-MM-dd", "YYYY-MM-DD"), dated("%d %b %Y", "dd MMM yyyy", "DD Mon YYYY"),
            dated("%B %d, %Y", "MMMM dd, yyyy", "FMMonth DD, YYYY")],
}
YES_AND_NO = (("Yes", "No"), ("Yes", "No"), ("yes", "no"), ("Y", "N"), ("true", "false"))
PLACEHOLDERS = ("Unknown", "N/A", "(none)", "Not specified", "-", "Unassigned", "Onbekend")
WEIGHTS = {"period": 5, "Yes for true": 4, "NULL placeholder": 4, "percentage": 4, "rounding": 2, "number as text": 1.5,
           "thousands": 1.5, "case or trim": 0.7, "name for id": 1, "total row": 1.5, "wide for long": 4}


@dataclass
class Side:
    """The expected query or the answer, with the rows that it gives before any form."""

    query: Query
    rows: Rows
    style: Style
    dialect: str
    places: dict[int, int] = field(default_factory=dict)  # the decimals of the plain value that a column keeps
    is_wide: bool = False


def rounded(sql: str, places: int, dialect: str) -> str:
    return f"ROUND(({sql})::numeric, {places})" if dialect == "postgres" else f"ROUND({sql}, {places})"


def as_text(sql: str, places: int, dialect: str) -> str:
    return (f"format('{{:,.{places}f}}', CAST({sql} AS DOUBLE))", f"format_number({sql}, {places})",
            f"to_char({sql}, 'FM999,999,990{'.' * bool(places)}{'0' * places}')")[DIALECTS.index(dialect)]


def number(random: Random, form: str, side: Side, at: int, kind: str, least: float) -> Columns:
    """Least is the smallest value but 0 on either side, which must keep 3 digits."""
    scales = {"percentage": (random.choice(["100.0 * {x}", "{x} * 100"]), 2), "thousands": ("{x} / 1000", -3)}
    sql, shift = scales.get(form, ("{x}", 0))
    places = max(2 - math.floor(math.log10(least)) - shift, random.choice([0, 1, 2, 2]))
    places = 0 if kind == "whole" and not shift else places
    text, short = as_text(sql, places, side.dialect), rounded(sql, places, side.dialect)
    if form == "percentage":
        name = random.choice(["{name}_pct", "{name}_percent", "pct_{name}", "{name}_percentage"])
        options = [(sql, name), (short, name), (short, name), (f"{text} || '%'", "{name}"), (f"concat({short}, '%')", "{name}")]
    elif form == "thousands":
        name = random.choice(["{name}_k", "{name}_thousands", "{name}_in_thousands"])
        options = [(sql, name), (short, name), (f"{text} || 'K'", "{name}")]
    elif form == "rounding":
        options = [(short, "{name}"), (short, "{name}"), (f"CAST({{x}} AS DECIMAL(18, {places}))", "{name}")]
    else:
        money = [f"'$' || {text}", f"'€ ' || {text}", f"{text} || ' EUR'"] if kind == "money" else []
        bare = f"CAST({sql if kind == 'whole' else short} AS VARCHAR)"
        options = [(spelling, "{name}") for spelling in (text, text, bare, *money)]
    column = random.choice(options)
    if column[0] != sql:
        side.places[at] = places + shift
    return [column]


def label(random: Random, form: str, side: Side, at: int) -> Columns:
    group = side.query.groups[at]
    if form == "period":
        spellings = random.choice(PERIODS[group.kind])
        parts = spellings[DIALECTS.index(side.dialect) % len(spellings)].split(";")
        if "{d}" in parts[0] and group.kind == "year":
            side.style.habits -= {"outer SELECT"}  # which has no day left to take the year from
        return list(zip(parts, ["year", "{name}"][-len(parts) :], strict=True))
    if form == "Yes for true":
        return [("CASE WHEN {{x}} THEN '{}' ELSE '{}' END".format(*random.choice(YES_AND_NO)), "{name}")]
    if form == "NULL placeholder":
        spelling = random.choice(["COALESCE({x}, '?')", "COALESCE({x}, '?')", "CASE WHEN {x} IS NULL THEN '?' ELSE {x} END"])
        return [(spelling.replace("?", random.choice(PLACEHOLDERS)), "{name}")]
    if form == "name for id":
        side.style.habits -= {"outer SELECT"}
        return [(group.twin, f"{group.name}_{'code' if group.twin.endswith('code') else 'id'}")]
    capitals = ["initcap({x})"] if side.dialect != "duckdb" else []
    return [(random.choice(["UPPER({x})", "LOWER({x})", "UPPER(TRIM({x}))", "TRIM({x})", *capitals]), "{name}")]


def wide_keys(side: Side, worlds: Worlds) -> list[str]:
    """The values of the last group, if the rows have them all for each other label, so that no cell is made up."""
    last, measure = side.query.groups[-1], side.query.measures[0].spellings[0]
    if last.kind != "label" or last.nullable or len(side.query.measures) > 1 or measure.count("(") > 1 or "DISTINCT" in measure:
        return []
    keys = worlds.values(last.sql)
    return keys if len(side.rows) == len(keys) * len({row[:-2] for row in side.rows}) else []


def widen(random: Random, side: Side, keys: list[str]) -> None:
    query = side.query
    measure, title = query.measures[0], random.choice(["{key}", "{key}_{name}", "{name}_{key}"])
    function, value = measure.spellings[0].removesuffix(")").split("(")
    cell = function + random.choice([f"({value}) FILTER (WHERE ?)", f"(CASE WHEN ? THEN {'1' if value == '*' else value} END)"])
    cells = [replace(measure, name=title.format(key=key.lower(), name=measure.name),
                     spellings=(cell.replace("?", f"{query.groups[-1].sql} = '{key}'"),)) for key in keys]
    side.query, side.is_wide = replace(query, groups=query.groups[:-1], measures=tuple(cells)), True
    side.style.habits -= {"other names"}


def options(side: Side, other: Side, worlds: Worlds) -> list[tuple[str, int]]:
    """The forms that the side can still take, each with its column."""
    query, found = side.query, []
    for at, group in enumerate(query.groups):
        fits = {"period": group.kind in PERIODS, "Yes for true": group.kind == "flag",
                "NULL placeholder": group.nullable and any(row[at] is None for row in side.rows),
                "case or trim": group.kind in ("label", "entity"),
                "name for id": group.kind == "entity" and not query.keeps_empty}
        found += [(form, at) for form in fits if fits[form] and (form == "period" or at not in other.style.forms)]
    for at, measure in enumerate(() if side.is_wide or other.is_wide else query.measures, len(query.groups)):
        values = [row[at] for row in side.rows]
        if any(values) and None not in values and at not in other.style.forms:
            fits = {"percentage": measure.kind == "share", "rounding": measure.kind != "whole",
                    "number as text": measure.kind != "whole" or max(values) >= 100,
                    "thousands": measure.kind == "money" and min(values) >= 1000}
            found += [(form, at) for form in fits if fits[form]]
    is_table = query.grouped and query.groups and query.measures and not (query.sort or query.having or query.keeps_empty)
    if is_table and not any(s.style.total or s.is_wide for s in (side, other)):
        if len(query.groups) == 1 and query.groups[0].kind in ("label", "entity") and not query.groups[0].nullable:
            found.append(("total row", 0))
        if not any(at >= len(query.groups) - 1 for at in [*side.style.forms, *other.style.forms]) and wide_keys(side, worlds):
            found.append(("wide for long", len(query.groups) - 1))
    return [(form, at) for form, at in found if at not in side.style.forms]


def add_form(random: Random, side: Side, other: Side, worlds: Worlds) -> str:
    """Gives the side one more form, if it can take one, and names it."""
    found = options(side, other, worlds)
    if not found or side.query.constant or other.query.constant:
        return ""
    form, at = random.choices(found, [WEIGHTS[form] for form, _ in found])[0]
    if form == "name for id" and other.query.groups == side.query.groups and random.random() < 0.8:
        side = other  # which is mostly the expected query, so that the answer has the name
    if form == "total row":
        side.style.total = random.choice(["ROLLUP", "UNION ALL"])
        side.style.total_label = random.choice(["'Total'", "'Total'", "'TOTAL'", "'Grand Total'", "'All'", "NULL"])
        side.style.forms[at] = [("{x}", "{name}")]
    elif form == "wide for long":
        widen(random, side, wide_keys(side, worlds))
    elif at < len(side.query.groups):
        side.style.forms[at] = label(random, form, side, at)
    else:
        least = min(abs(row[at]) for row in side.rows + other.rows if row[at])
        side.style.forms[at] = number(random, form, side, at, side.query.measures[at - len(side.query.groups)].kind, least)
    return form
