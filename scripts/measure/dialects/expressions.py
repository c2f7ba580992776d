"""Fills in the templates of templates.txt."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from .data import TABLES

PLACE = re.compile(r"\{([^{}]+)\}")
VALUE_KINDS = ("int", "decimal", "float", "text", "date", "timestamp", "bool")


def read_templates(dialect: str) -> dict[str, list[str]]:
    templates: dict[str, list[str]] = defaultdict(list)
    section: list[str] = []
    for line in Path(__file__).with_name("templates.txt").read_text().splitlines():
        if line.startswith("["):
            section = line.strip("[]").split()
        elif line and not line.startswith("#") and section[1:] in ([], [dialect]):
            templates[section[0]] += line.split("  ")
    lacking = templates.pop("lacking", [])
    return {kind: [text for text in texts if not any(part in text for part in lacking)] for kind, texts in templates.items()}


@dataclass(frozen=True)
class Scope:
    """The columns that an expression can use."""

    columns: dict[str, str]  # the kind of each
    unique: str = ""  # sort keys that leave no tie
    subqueries: bool = True

    def of_kind(self, kind: str) -> list[str]:
        return [name for name, other in self.columns.items() if other == kind]


def table_scope(table: str, alias: str) -> Scope:
    return Scope({f"{alias}.{column}": kind for column, kind in TABLES[table].items()}, f"{alias}.id")


class Expressions:
    def __init__(self, dialect: str, rng: random.Random) -> None:
        self.templates = read_templates(dialect)
        self.rng = rng

    def make(self, kind: str, scope: Scope, depth: int = 2) -> str:
        """Returns an expression of a kind. What is no kind stands for itself."""
        base, _, form = kind.partition(".")
        if kind == "unique":
            return scope.unique
        if form == "subquery" and scope.subqueries:
            return self.subquery(base, scope)
        if base in VALUE_KINDS and (form in ("column", "subquery") or not form and self.rng.random() > depth * 0.35):
            return self.leaf(base, scope, constant_share=0 if form else 0.15)
        if kind not in self.templates:
            return kind
        deeper = depth - 1 if base in VALUE_KINDS else depth
        template = self.rng.choice(self.templates[kind])
        return PLACE.sub(lambda place: self.make(self.rng.choice(place[1].split("|")), scope, deeper), template)

    def leaf(self, kind: str, scope: Scope, constant_share: float) -> str:
        if kind == "bool":
            return f"{self.leaf('int', scope, 0)} {self.rng.choice('<=>')} {self.rng.randint(1, 9)}"
        columns = scope.of_kind(kind)
        if columns and self.rng.random() >= constant_share:
            return self.rng.choice(columns)
        return self.rng.choice(self.templates[f"{kind}.constant"])

    def subquery(self, kind: str, outer: Scope) -> str:
        table = self.rng.choice(list(TABLES))
        inner = replace(table_scope(table, "s"), subqueries=False)
        conditions = [self.make("bool", inner, 1)]
        if outer.of_kind("int") and self.rng.random() < 0.5:
            conditions.append(f"{self.make('int.column', inner)} = {self.make('int.column', outer)}")
        source = f"FROM {table} s WHERE {' AND '.join(conditions)}"
        if kind != "bool":
            return f"(SELECT {self.rng.choice(['min', 'max'])}({self.make(kind, inner, 1)}) {source})"
        negation = self.rng.choice(["", "", "NOT "])
        if self.rng.random() < 0.4:
            return f"{negation}EXISTS (SELECT 1 {source})"
        return f"{self.make('int.column', outer)} {negation}IN (SELECT {self.make('int.column', inner)} {source})"
