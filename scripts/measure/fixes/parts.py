"""The part of a query that a fault was planted in, from the generator's own record, and whether an edit names it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..assay import Json
from ..meaning.query import Filter, Measure, Query

Words = frozenset[str]
CONDITIONS = frozenset({"condition_added", "condition_removed", "condition_changed"})
VALUES = frozenset({"aggregate", "column", "expression", "distinct_added", "distinct_removed"})
GROUPS = frozenset({"column", "expression", "grouping_changed"})
JOINS = frozenset({"join_added", "join_removed", "join_to_condition"})
OPERATIONS = frozenset({"sum", "avg", "min", "max", "count", "distinct", "coalesce", "select"})


@dataclass(frozen=True)
class Part:
    """An edit names it if it is of one of the kinds, and takes out a wrong word or puts in a right one."""

    kinds: Words
    wrong: Words = frozenset()
    right: Words = frozenset()

    def is_named_by(self, edit: Json) -> bool:
        if edit["kind"] not in self.kinds:
            return False
        before, after = (words(f"{edit[side]} {edit['general'][side]}") for side in ("before", "after"))
        return not self.wrong | self.right or any(before[word] for word in self.wrong) or any(after[word] for word in self.right)


def words(sql: str) -> Counter[str]:
    """A column counts with its table's name, and that name by itself too."""
    found = re.findall(r"'[^']*'|[\w.]+", sql.lower().replace('"', ""))
    return Counter(found + [word.split(".")[0] for word in found if "." in word])


def columns(spellings: Iterable[str]) -> Words:
    return frozenset(word for sql in spellings for word in words(sql) if re.fullmatch(r"[a-z]+\.\w+", word))


def tested(query: Query, conditions: Iterable[Filter]) -> Words:
    """What conditions are about: the table that they look into, or else their columns."""
    spellings = [sql for condition in conditions for sql in condition.spellings]
    if query.subject.child and any(query.subject.child[0] in words(sql) for sql in spellings):
        return frozenset(query.subject.child[:1])
    return frozenset(column for column in columns(spellings) if not column.endswith("id"))


def in_measure(right: Measure, wrong: Measure, kinds: Words) -> Part:
    """The columns and operations that only one of the two has. With none, the fault is in a condition inside it."""
    want, got = words(right.spellings[0]), words(wrong.spellings[0])
    telling = OPERATIONS | columns([right.spellings[0], wrong.spellings[0]])
    gone, come = (telling.intersection(one - other) for one, other in ((got, want), (want, got)))
    if gone or come:
        is_in_condition = bool({"when", "where"} & want.keys()) and not (gone | come) & OPERATIONS
        return Part(kinds | CONDITIONS if is_in_condition else kinds, gone, come)
    return Part(kinds | CONDITIONS, columns(wrong.spellings), columns(right.spellings))


def differences(query: Query, faulty: Query) -> Iterator[Part]:
    if faulty.constant:
        yield Part(frozenset())
    if faulty.child_join != query.child_join:
        yield Part(JOINS, frozenset(query.subject.child[:1]))
    if faulty.filters != query.filters:
        wrong = tested(query, (condition for condition in faulty.filters if condition not in query.filters))
        right = tested(query, (condition for condition in query.filters if condition not in faulty.filters))
        is_of_child = (wrong | right).intersection(query.subject.child[:1])
        yield Part(CONDITIONS | (JOINS if is_of_child else {"column"}), wrong, right)
    if faulty.having != query.having:
        yield Part(CONDITIONS, frozenset({"count"}), frozenset({"count"}))
    for measure, other in zip(query.measures, faulty.measures, strict=True):
        if measure != other:
            yield in_measure(measure, other, VALUES)
    if query.sort and faulty.sort and faulty.sort != query.sort:
        yield in_measure(query.sort, faulty.sort, VALUES | {"sort"})
    for group, instead in zip(query.groups, faulty.groups, strict=True):
        if group != instead:
            yield Part(GROUPS, columns([instead.sql, instead.twin]), columns([group.sql, group.twin]))
    if faulty.grouped != query.grouped:
        yield Part(frozenset({"distinct_added", "grouping_added"}))
    if faulty.outer_join != query.outer_join:
        yield Part(frozenset({"join_kind"}), right=frozenset({query.subject.table if query.keeps_empty else query.subject.optional}))
    if faulty.descending != query.descending:
        down = frozenset({"desc"})
        yield Part(frozenset({"sort"}), wrong=down) if faulty.descending else Part(frozenset({"sort"}), right=down)
    if faulty.limit != query.limit:
        # The answer may keep its top rows by a condition on their numbers.
        yield Part(CONDITIONS | {"limit"}, frozenset({str(faulty.limit)}), frozenset({str(query.limit)}))


def planted(query: Query, faulty: Query) -> Part | None:
    """The first difference is the fault: a join that stands for a condition drops that too, and a sort follows its measure."""
    return next(differences(query, faulty), None)
