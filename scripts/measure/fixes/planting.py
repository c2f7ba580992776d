"""Makes answers with one or two faults that change the rows, in CTEs and under aliases of their own."""

import re
from dataclasses import dataclass, replace
from random import Random

from ..meaning import faults
from ..meaning.pairs import CHANGING, TRIES, Maker, Pair, effect
from ..meaning.query import Query
from ..meaning.sql import HABITS
from .parts import Part, planted

MORE_CTES = HABITS | {"aliases": 0.85, "filtering CTE": 0.45, "outer SELECT": 0.4}


@dataclass(frozen=True)
class Planted:
    pair: Pair
    query: Query  # what the question means
    parts: tuple[Part, ...]


def with_other_aliases(random: Random, query: Query, sql: str) -> str:
    """The generator gives both sides the first three letters of a table's name."""
    tables = [query.subject.table, *query.subject.joins]
    pattern = random.choice(["t{number}", "{letter}{number}", "{table}_row"])
    for number, table in enumerate(tables, 1):
        sql = re.sub(rf"\b{table[:3]}\b", pattern.format(number=number, letter=table[0], table=table), sql)
    return sql


def draw_kind(random: Random) -> str:
    return random.choices(list(faults.KINDS), list(faults.KINDS.values()))[0]


class Planter:
    def __init__(self, seed: int) -> None:
        self.maker = Maker(seed, MORE_CTES)

    def second_fault(self, random: Random, query: Query, faulty: Query, first: Part) -> tuple[str, Query, Part] | None:
        """A fault in another part, which changes the rows once more."""
        worlds = self.maker.worlds[query.subject.catalog]
        kind, worse = random.choice(list(faults.candidates(random, faulty, worlds)))
        part = planted(faulty, worse)
        if not part or worse.constant or (part.wrong | part.right) & (first.wrong | first.right):
            return None
        if faulty.sort != query.sort and worse.sort != faulty.sort:
            return None
        is_changed = all(effect(worlds.real, before, worse) == CHANGING for before in (query, faulty))
        return (kind, worse, part) if is_changed else None

    def attempt(self, random: Random, number: int, kind: str, is_double: bool) -> Planted | None:
        drawn = self.maker.draw(random, CHANGING, kind, is_slight=False)
        if not drawn or not (first := planted(*drawn)):
            return None
        query, faulty = drawn
        parts = [first]
        if is_double:
            if faulty.constant or not (second := self.second_fault(random, query, faulty, first)):
                return None
            kind, faulty = f"{kind} + {second[0]}", second[1]
            parts.append(second[2])
        if not (pair := self.maker.write(random, number, CHANGING, kind, query, faulty)):
            return None
        return Planted(replace(pair, actual_sql=with_other_aliases(random, query, pair.actual_sql)), query, tuple(parts))

    def plant(self, number: int, is_double: bool) -> Planted:
        random = Random(f"{self.maker.seed} fault {number}")
        while True:
            kind = draw_kind(random)
            for _ in range(TRIES):
                if found := self.attempt(random, number, kind, is_double):
                    return found
