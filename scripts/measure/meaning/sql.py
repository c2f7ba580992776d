"""Spells a query in a dialect, plainly or in the style of a model, and with its columns in other forms."""

import re
from dataclasses import dataclass, field
from random import Random

from .query import Query

Columns = list[tuple[str, str]]  # expressions and their names


@dataclass
class Style:
    """How to write a query. None of it changes the meaning."""

    seed: int = 0  # 0 takes the plain spelling of everything
    habits: frozenset[str] = frozenset()
    forms: dict[int, Columns] = field(default_factory=dict)  # what stands for a column; {x} is its value and {d} its day
    total: str = ""  # ROLLUP or UNION ALL
    total_label: str = ""

    def pick(self, spellings: tuple[str, ...]) -> str:
        return Random(f"{self.seed} {spellings[0]}").choice(spellings) if self.seed else spellings[0]


HABITS = {"aliases": 0.6, "filtering CTE": 0.2, "outer SELECT": 0.25, "row_number": 0.3, "idle join": 0.15, "left joins": 0.15,
          "other column order": 0.2, "other names": 0.4, "sort": 0.5, "tie-breaker": 0.5, "ordinals": 0.4, "GROUP BY ALL": 0.15}


def translate(sql: str, dialect: str) -> str:
    if dialect in ("sqlite", "postgres"):
        sql = sql.replace(" / ", " * 1.0 / ")
    if dialect == "postgres":
        return re.sub(r"\b(year|quarter|month)\(([\w.]+)\)", lambda m: f"EXTRACT({m[1].upper()} FROM {m[2]})::int", sql)
    if dialect == "databricks":
        return re.sub(r"date_trunc\('\w+'", lambda m: m[0].upper(), sql).replace("AS VARCHAR", "AS STRING")
    return sql.replace("DATE '", "'") if dialect == "sqlite" else sql


def source(query: Query, style: Style, mentioned: str) -> tuple[str, str]:
    """The CTE, if any, and the FROM and WHERE clauses that supply the mentioned columns."""
    subject, habits = query.subject, style.habits
    where = [style.pick(condition.spellings) for condition in query.filters]

    def named(table: str, rows: str = "") -> str:
        return f"{rows or table} {table[:3]}" if "aliases" in habits else f"{rows} AS {table}" if rows else table

    if query.keeps_empty:
        entity = query.groups[0].sql.split(".")[0]
        on = " AND ".join([f"{subject.joins[entity]} = {entity}.id", *where])
        return "", f"FROM {named(entity)} {query.outer_join} {named(subject.table)} ON {on}"
    mentioned += " ".join(where) + (f" {next(iter(subject.joins))}.id" if "idle join" in habits else "")
    joins: list[str] = []
    for table, key in reversed(subject.joins.items()):
        if f"{table}." in mentioned:
            join = query.outer_join if table == subject.optional else "LEFT JOIN" if "left joins" in habits else "JOIN"
            joins.insert(0, f"{join} {named(table)} ON {table}.id = {key}")
            mentioned += f" {key}"
    if query.child_join:
        joins.append(f"{query.child_join} {subject.child[0]} ch ON ch.{subject.child[1]} = {subject.table}.id")
    early = [test for test in where if "filtering CTE" in habits and not any(f"{table}." in test for table in subject.joins)]
    cte = f"selected AS (SELECT * FROM {named(subject.table)} WHERE {' AND '.join(early)})" if early else ""
    late = " AND ".join(test for test in where if test not in early)
    events = named(subject.table, "selected" if early else "")
    return cte, " ".join(["FROM", events, *joins, *([f"WHERE {late}"] if late else [])])


def shaped(query: Query, style: Style, columns: Columns, days: list[str]) -> tuple[Columns, Columns]:
    """The labels and the measures, in their forms."""
    labels: Columns = []
    values: Columns = []
    for at, (sql, name) in enumerate(columns):
        is_label = at < len(query.groups)
        if "other names" in style.habits and not is_label:
            name = style.pick((name, f"{name}_value", f"overall_{name}", name.replace("total", "sum").replace("avg", "mean")))
        for template, title in style.forms.get(at, [("{x}", "{name}")]):
            formed = template.replace("{x}", sql).replace("{d}", days[at] if is_label else "")
            (labels if is_label else values).append((formed, title.replace("{name}", name)))
    return labels, values


def select(columns: Columns) -> str:
    return ", ".join(sql if sql.endswith(f".{name}") or sql == name else f"{sql} AS {name}" for sql, name in columns)


def core(query: Query, style: Style, dialect: str, labels: Columns, columns: Columns, key: str) -> tuple[str, str]:
    """The CTE, if any, and the SELECT without its sort."""
    cte, rows = source(query, style, select(columns) + key)
    is_distinct = query.grouped and columns == labels and not key and "ordinals" not in style.habits
    sql = f"SELECT {'DISTINCT ' * is_distinct}{select(columns)} {rows}"
    if style.total == "ROLLUP":
        named = f"COALESCE({labels[0][0]}, {style.total_label})" if style.total_label != "NULL" else labels[0][0]
        rolled = [(named, column[1]) if column in labels else column for column in columns]
        return cte, f"SELECT {select(rolled)} {rows} GROUP BY ROLLUP ({labels[0][0]})"
    if query.grouped and labels and not is_distinct:
        by = [str(columns.index(label) + 1) if "ordinals" in style.habits else label[0] for label in labels]
        by_all = "GROUP BY ALL" in style.habits and dialect in ("duckdb", "databricks") and columns != labels
        sql += f" GROUP BY {'ALL' if by_all and '(SELECT' not in select(columns) else ', '.join(by)}"
    if query.having:
        sql += f" HAVING {style.pick(query.having.spellings)}"
    if style.total:
        sql += f" UNION ALL SELECT {', '.join(style.total_label if c in labels else c[0] for c in columns)} {rows}"
    return cte, sql


def render(query: Query, style: Style, dialect: str) -> str:
    habits = style.habits
    plain = [(group.sql, group.name) for group in query.groups] + [(style.pick(m.spellings), m.name) for m in query.measures]
    if query.constant:
        return translate(f"SELECT {query.constant} AS {plain[0][1]}", dialect)
    key, direction = style.pick(query.sort.spellings) if query.sort else "", " DESC" if query.descending else " ASC"
    # A total row, and the name of a month's number, need the rows themselves.
    is_outer = "outer SELECT" in habits and not style.total and not any("_of_" in group.kind for group in query.groups)
    days = [group.name if is_outer else group.day or group.sql for group in query.groups]
    labels, values = shaped(query, style, [(name, name) for _, name in plain] if is_outer else plain, days)
    columns = values + labels if "other column order" in habits else labels + values
    limit = f" LIMIT {query.limit}" if query.limit else ""
    if is_outer:
        inner = plain + ([(key, "sort_key")] if key and key not in dict(plain) else [])
        is_numbered = bool(limit) and "row_number" in habits
        numbered = [(f"ROW_NUMBER() OVER (ORDER BY {key}{direction})", "rn")] if is_numbered else []
        cte, sql = core(query, style, "" if is_numbered else dialect, plain[: len(query.groups)], inner + numbered, key)
        ctes, sql = [cte, f"result AS ({sql})"], f"SELECT {select(columns)} FROM result"
        key = f"result.{dict(inner)[key]}" if key else ""
        if is_numbered:
            sql, limit = f"{sql} WHERE rn <= {query.limit}", ""
    else:
        cte, sql = core(query, style, dialect, labels, columns, key)
        ctes, key = [cte], dict(columns).get(key, key)
    first = [str(columns.index(labels[0]) + 1)] if labels else []
    if key:
        sql += f" ORDER BY {', '.join([key + direction, *(first if 'tie-breaker' in habits else [])])}{limit}"
    elif labels and "sort" in habits:
        sql += f" ORDER BY {style.pick((first[0], first[0], f'{len(columns)} DESC'))}"
    if any(ctes):
        sql = f"WITH {', '.join(filter(None, ctes))} {sql}"
    if "aliases" in habits:
        sql = re.sub(rf"\b({'|'.join([query.subject.table, *query.subject.joins])})\.", lambda m: f"{m[1][:3]}.", sql)
    elif " JOIN " not in sql and " x " not in sql:
        sql = sql.replace(f"{query.subject.table}.", "")
    return translate(sql, dialect)
