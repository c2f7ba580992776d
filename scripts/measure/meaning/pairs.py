"""Makes pairs of an expected query and an answer, and labels them by how they were made and by their rows in SQLite."""

import sqlite3
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from . import faults, questions
from .data import CATALOGS
from .forms import DIALECTS, Side, add_form
from .query import Query
from .sql import HABITS, Style, render
from .subjects import SUBJECTS
from .worlds import Rows, Worlds, result, same

RIGHT, CHANGING, LUCKY = "right answers", "faults that change the rows", "faults that do not change the rows"
TRIES = 150  # for one kind of fault, as some kinds are never lucky
SLIGHT, SLIGHT_EVERY = 2e-3, 64  # one pair in so many has a fault that moves no figure by more than this share


@dataclass(frozen=True)
class Pair:
    id: str
    label: str
    catalog: str
    dialect: str
    question: str
    expected_sql: str
    actual_sql: str
    fault: str
    forms: tuple[str, ...]
    subtlety: str  # why a change of the rows is hard to see


def is_telling(query: Query, rows: Rows) -> bool:
    """Whether the rows can show that an answer is right."""
    has_figures = any(any(row[len(query.groups) if query.measures else 0 :]) for row in rows)
    return has_figures and len(rows) >= (2 if query.groups and query.limit != 1 else 1)


def effect(db: sqlite3.Connection, query: Query, faulty: Query) -> str:
    """CHANGING, LUCKY, or nothing if the difference could be a tie's or a matter of taste."""
    want, got = result(db, query), result(db, faulty)
    if want.is_arbitrary or got.is_arbitrary:
        return ""
    if not same(want.rows, got.rows):
        # Groups of only zeros are for a person to judge, unless the question asks for them.
        filled = [[row for row in rows if any(row[len(query.groups) :])] for rows in (want.rows, got.rows)]
        return "" if query.groups and query.measures and not query.keeps_empty and same(filled[0], filled[1]) else CHANGING
    if not query.sort:
        return LUCKY
    if want.has_ties or got.has_ties:
        return ""
    return LUCKY if same(want.rows, got.rows, in_order=True) else CHANGING if query.asks_order else ""


def subtlety(expected: Side, answer: Side) -> str:
    places = expected.places | answer.places
    want, got = ([tuple(round(cell, places[at]) if at in places and cell else cell for at, cell in enumerate(row))
                  for row in side.rows] for side in (expected, answer))
    if same(expected.rows, answer.rows):
        return "only the order differs"
    if same(want, got):
        return "a rounding hides the change"
    return "the same to about 4 digits" if same(expected.rows, answer.rows, tolerance=5e-4) else ""


class Maker:
    def __init__(self, seed: int, habits: dict[str, float] = HABITS) -> None:
        self.habits = habits
        self.seed, self.worlds = seed, {catalog: Worlds(catalog, seed) for catalog in CATALOGS}
        self.asked: set[str] = set()
        self.candidates = 0
        self.redrawn: Counter[str] = Counter()

    def draw(self, random: Random, label: str, kind: str, is_slight: bool) -> tuple[Query, Query] | None:
        """A query and what the answer means, if they earn the label."""
        subject = random.choice(SUBJECTS)
        worlds = self.worlds[subject.catalog]
        query = questions.draw(random, subject, worlds)
        found = [faulty for fault, faulty in faults.candidates(random, query, worlds) if fault == kind] if kind else [query]
        if not found:
            return None
        answer, want = random.choice(found), result(worlds.real, query)
        self.candidates += 1
        if want.is_arbitrary or not is_telling(query, want.rows):
            self.redrawn["a tie or NULL decides the rows" if want.is_arbitrary else "the rows are too few or all 0"] += 1
            return None
        if answer.constant:
            answer = faults.as_constant(random, answer, want.rows, label == LUCKY)
        if label != RIGHT and effect(worlds.real, query, answer) != label:
            return None
        if is_slight and not same(want.rows, result(worlds.real, answer).rows, in_order=bool(query.sort), tolerance=SLIGHT):
            return None
        if label == LUCKY and not any(effect(db, query, answer) == CHANGING for db in worlds.others):
            self.redrawn["no other data shows the fault"] += 1
            return None
        return query, answer

    def keeps_meaning(self, side: Side) -> bool:
        """Whether the style leaves the rows alone, as a check on the other spellings."""
        worlds, style = self.worlds[side.query.subject.catalog], side.style
        sql = render(side.query, replace(style, habits=style.habits - {"other column order"}), "sqlite")
        for db in (worlds.real, worlds.others[0]):
            want = result(db, side.query)
            in_order = bool(side.query.sort) and not want.has_ties
            is_clear = not want.is_arbitrary and is_telling(side.query, want.rows)
            if is_clear and not same(want.rows, db.execute(sql).fetchall(), in_order):
                return False
        return True

    def write(self, random: Random, number: int, label: str, kind: str, query: Query, meant: Query) -> Pair | None:
        worlds, dialect = self.worlds[query.subject.catalog], random.choices(DIALECTS, [55, 33, 12])[0]
        plain = frozenset(habit for habit in ("aliases", "ordinals", "sort") if random.random() < 0.5)
        habits = frozenset(habit for habit, chance in self.habits.items() if random.random() < chance)
        expected = Side(query, result(worlds.real, query).rows, Style(0, plain), dialect)
        # A fan-out keeps its plain measures, as another spelling could undo it.
        spelling = 0 if meant.child_join else random.randrange(1, 10**9)
        answer = Side(meant, result(worlds.real, meant).rows, Style(spelling, habits), dialect)
        question = questions.wording(random, query)
        if question in self.asked:
            return None
        if not self.keeps_meaning(answer):
            self.redrawn["the rewriting changed the rows"] += 1
            return None
        forms = []
        for _ in range(random.choices([0, 1, 2, 3], [25, 40, 25, 10] if label == RIGHT else [50, 28, 15, 7])[0]):
            sides = (expected, answer) if random.random() < 0.15 else (answer, expected)
            forms.append(add_form(random, *sides, worlds))
        want, got = (render(side.query, side.style, dialect) for side in (expected, answer))
        if want == got:
            return None
        self.asked.add(question)
        return Pair(f"s{self.seed}-{number}", label, query.subject.catalog, dialect, question, want, got, kind,
                    tuple(sorted(set(filter(None, forms)))), subtlety(expected, answer) if label == CHANGING else "")

    def pair(self, number: int) -> Pair:
        """Half are right, and a quarter of the rest are lucky. A number gives the same pair however many are made after it."""
        random = Random(f"{self.seed} pair {number}")
        label = RIGHT if number % 2 else CHANGING if number % 8 else LUCKY
        while True:
            kind = "" if label == RIGHT else random.choices(list(faults.KINDS), list(faults.KINDS.values()))[0]
            for _ in range(TRIES):
                drawn = self.draw(random, label, kind, is_slight=number % SLIGHT_EVERY == 2)
                if drawn and (pair := self.write(random, number, label, kind, *drawn)):
                    return pair
