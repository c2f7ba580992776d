"""Plants one small fault in a query."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from . import filters, questions
from .query import Query
from .worlds import Rows, Worlds

# How often each kind is tried for.
KINDS = {"filter dropped": 3, "filter added": 3, "filter changed": 3, "boundary moved": 4, "wrong period": 2,
         "wrong date column": 2, "wrong column": 2, "wrong aggregate": 2, "wrong group": 1, "DISTINCT lost": 2,
         "join fan-out": 2, "inner for left": 2, "wrong denominator": 2, "ranking reversed": 1.5,
         "wrong ranking measure": 2.5, "wrong LIMIT": 1, "constant answer": 0.7}


def in_filters(random: Random, query: Query, worlds: Worlds) -> Iterator[tuple[str, Query]]:
    for at, condition in enumerate(query.filters):
        before, after = query.filters[:at], query.filters[at + 1 :]
        yield "filter dropped", replace(query, filters=before + after)
        for kind, sql in condition.faults:
            yield kind, replace(query, filters=(*before, replace(condition, spellings=(sql,)), *after))
        if condition.spellings[0].startswith(f"{query.subject.table}.id IN"):
            yield "join fan-out", replace(query, filters=before + after, child_join="JOIN")
    if query.having:
        yield "filter dropped", replace(query, having=None)
        for kind, sql in query.having.faults:
            yield kind, replace(query, having=replace(query.having, spellings=(sql,)))
    if not query.keeps_empty:
        added = filters.condition(random, query.subject, worlds, " ".join(f.spellings[0] for f in query.filters))
        yield "filter added", replace(query, filters=(*query.filters, added))


def in_columns(random: Random, query: Query) -> Iterator[tuple[str, Query]]:
    for measure in dict.fromkeys([*query.measures, *filter(None, [query.sort])]):
        for kind, sql in measure.faults:
            wrong = replace(measure, spellings=(sql,))
            yield kind, replace(query, measures=tuple(wrong if m == measure else m for m in query.measures),
                                sort=wrong if query.sort == measure else query.sort)
    for at, group in enumerate(query.groups):
        before, after, day = query.groups[:at], query.groups[at + 1 :], query.subject.days[1].sql
        alike = [label for label in query.subject.labels if label.kind == group.kind and label not in query.groups]
        if group.day:
            moved = replace(group, sql=group.sql.replace(group.day, day), day=day)
            yield "wrong date column", replace(query, groups=(*before, moved, *after))
        elif alike and not query.keeps_empty:
            yield "wrong group", replace(query, groups=(*before, random.choice(alike), *after))
    if not query.measures and not query.sort:
        yield "DISTINCT lost", replace(query, grouped=False)


def candidates(random: Random, query: Query, worlds: Worlds) -> Iterator[tuple[str, Query]]:
    """Faults that the query could have, by kind. Some mean the same as it does, which only running them shows."""
    yield from in_filters(random, query, worlds)
    yield from in_columns(random, query)
    if query.keeps_empty or any(group.sql.startswith(f"{query.subject.optional}.") for group in query.groups):
        yield "inner for left", replace(query, outer_join="JOIN")
    if query.subject.child and query.measures and not query.keeps_empty:
        yield "join fan-out", replace(query, child_join="LEFT JOIN")
    if query.sort:
        yield "ranking reversed", replace(query, descending=not query.descending)
        yield "wrong ranking measure", replace(query, sort=questions.draw_measure(random, query.subject, worlds, ""))
        yield "wrong LIMIT", replace(query, limit=random.choice([query.limit + 1, max(query.limit - 1, 0)]) if query.limit else 5)
    if len(query.groups) + len(query.measures) == 1 and (query.limit == 1 or not query.groups):
        yield "constant answer", replace(query, constant="NULL")


def as_constant(random: Random, query: Query, rows: Rows, is_lucky: bool) -> Query:
    """The right value, or one near it, written into the query."""
    value = rows[0][0]
    if isinstance(value, str):
        if query.groups[0].day:
            return replace(query, constant=f"DATE '{value if is_lucky else '2023-04-01'}'")
        return replace(query, constant=f"'{value if is_lucky else 'Other'}'")
    wrong = value + 1 if isinstance(value, int) else round((value or 1) * random.uniform(1.02, 1.3), 4)
    return replace(query, constant="NULL" if value is None else f"{value if is_lucky else wrong:.14g}")
