"""A seeded generator of ordinary analytic queries, a share of them broken."""

import random
import re
from dataclasses import dataclass, replace

from .data import JOINS, TABLES
from .expressions import Expressions, Scope, table_scope

BROKEN_SHARE = 0.12
KINDS = ["int", "int", "decimal", "float", "text", "text", "date", "timestamp", "measure"]
SUMMARY_KINDS = ["int", "int", "decimal", "text", "date", "measure", "measure"]
# Some are keywords that both engines also take as names.
NAMES = ["n", "amount", "label", "rate", "first", "last", "rows", "range", "value", "rank", "year", "key", "current", "end", "offset"]
RESERVED = {"postgres": ["end", "offset"]}


@dataclass
class Query:
    sql: str
    columns: dict[str, str]  # the kind of each
    ordered: bool = False


class Generator:
    def __init__(self, dialect: str, seed: int) -> None:
        self.rng = random.Random(seed)
        self.dialect = dialect
        self.names = [name for name in NAMES if name not in RESERVED.get(dialect, [])]
        self.make = Expressions(dialect, self.rng).make

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def query(self) -> Query:
        query = self.rng.choice([self.select, self.select, self.select, self.nested, self.nested, self.combined])()
        if self.chance(BROKEN_SHARE):
            return Query(self.broken(query.sql), {})
        return self.sorted(query) if self.chance(0.4) else query

    def tables(self) -> tuple[str, Scope]:
        if self.chance(0.5):
            table = self.rng.choice(list(TABLES))
            return f"{table} t", table_scope(table, "t")
        child, key, parent = self.rng.choice(JOINS)
        scope = Scope(table_scope(child, "t").columns | table_scope(parent, "p").columns, "t.id, p.id")
        join = self.rng.choice(["JOIN", "INNER JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL OUTER JOIN"])
        if self.chance(0.1):
            return f"{child} t, {parent} p", scope
        if self.chance(0.1):
            return f"{child} t {join} {parent} p USING (id)", scope
        more = f" AND {self.make('bool', replace(scope, subqueries=False), 1)}" if self.chance(0.2) else ""
        return f"{child} t {join} {parent} p ON t.{key} = p.id{more}", scope

    def select(self, source: tuple[str, Scope] | None = None) -> Query:
        tables, scope = source or self.tables()
        where = f" WHERE {self.make('bool', scope, 3)}" if self.chance(0.55) else ""
        shape = self.rng.choice([self.plain, self.grouped, self.grouped, self.windowed])
        items, tail = shape(scope)
        names = self.rng.sample(self.names, len(items))
        listed = ", ".join(f"{sql} AS {name}" for (sql, _), name in zip(items, names, strict=True))
        kinds = [kind for _, kind in items]
        distinct = "DISTINCT " if "measure" not in kinds and self.chance(0.1) else ""
        return Query(f"SELECT {distinct}{listed} FROM {tables}{where}{tail}", dict(zip(names, kinds, strict=True)))

    def items(self, prefix: str, kinds: list[str], scope: Scope, most: int) -> list[tuple[str, str]]:
        chosen = self.rng.choices(kinds, k=self.rng.randint(1, most))
        return [(self.make(prefix + kind, scope), kind) for kind in chosen]

    def plain(self, scope: Scope) -> tuple[list[tuple[str, str]], str]:
        return self.items("", KINDS, scope, 4), ""

    def windowed(self, scope: Scope) -> tuple[list[tuple[str, str]], str]:
        scope = replace(scope, subqueries=False)
        return self.items("", KINDS, scope, 2) + self.items("window.", SUMMARY_KINDS, scope, 2), ""

    def grouped(self, scope: Scope) -> tuple[list[tuple[str, str]], str]:
        totals = self.items("aggregate.", SUMMARY_KINDS, replace(scope, subqueries=self.chance(0.3)), 3)
        scope = replace(scope, subqueries=False)
        keys = [key for key in self.items("", ["int", "text", "text", "date"], scope, 2) if any(name in key[0] for name in scope.columns)]
        if not keys or self.chance(0.15):
            return totals, ""
        spelled = ", ".join(sql for sql, _ in keys)
        forms = [spelled, spelled, ", ".join(str(i + 1) for i in range(len(keys)))]
        if self.dialect == "databricks":
            forms += ["ALL", f"ROLLUP({spelled})", f"{spelled} WITH CUBE"]
        if self.dialect == "postgres":
            forms += [f"ROLLUP({spelled})", f"CUBE({spelled})"]
        having = f" HAVING {self.make('aggregate.int', scope, 1)} > {self.rng.randint(0, 3)}" if self.chance(0.3) else ""
        return keys + totals, f" GROUP BY {self.rng.choice(forms)}{having}"

    def nested(self) -> Query:
        inner = self.select()
        prefix = self.rng.choice(["q.", ""])
        columns = {prefix + name: kind for name, kind in inner.columns.items() if kind != "measure"}
        if not columns:
            return Query(f"SELECT * FROM ({inner.sql}) q", inner.columns)
        scope = Scope(columns, ", ".join(columns))
        if self.chance(0.4):
            return self.select((f"({inner.sql}) q", scope))
        outer = self.select(("q", scope))
        return Query(f"WITH q AS ({inner.sql}) {outer.sql}", outer.columns)

    def combined(self) -> Query:
        kinds = self.rng.choices(["int", "text", "date", "decimal"], k=self.rng.randint(1, 2))
        columns = dict(zip(self.rng.sample(self.names, len(kinds)), kinds, strict=True))
        sql = ""
        for part in range(self.rng.randint(2, 3)):
            tables, scope = self.tables()
            operator = self.rng.choice([" UNION ", " UNION ALL ", " INTERSECT ", " EXCEPT "]) if part else ""
            listed = ", ".join(f"{self.make(kind, scope, 1)} AS {name}" for name, kind in columns.items())
            sql += f"{operator}SELECT {listed} FROM {tables}"
        return Query(sql, columns)

    def sorted(self, query: Query) -> Query:
        """Sorts by every column, so that the order and a LIMIT leave no choice."""
        if "measure" in query.columns.values():
            return query
        keys = [self.rng.choice([name, str(i + 1)]) + self.rng.choice(["", " DESC"]) for i, name in enumerate(query.columns)]
        limit = self.rng.choice(["", " LIMIT 1", " LIMIT 5", " LIMIT 3 OFFSET 2"])
        return Query(f"{query.sql} ORDER BY {', '.join(keys)}{limit}", query.columns, ordered=True)

    def broken(self, sql: str) -> str:
        """Makes a mistake. The engine decides whether it is one."""
        tables, scope = self.tables()
        tokens = re.findall(r"'[^']*'|[\w.]+|[<>=!|:]+|\S", sql)
        at = self.rng.randrange(len(tokens))
        mistakes = [
            f"SELECT {self.make('mistake', scope, 1)} FROM {tables}",
            f"SELECT {self.make('mistake', scope, 1)} AS x, count(*) FROM {tables} GROUP BY 1",
            f"SELECT t.id FROM {tables} WHERE {self.make('aggregate.int', scope, 1)} > 1",
            f"SELECT t.id FROM {tables} WHERE {self.make('window.int', scope, 1)} = 1",
            f"{sql} UNION SELECT 1, 2, 3, 4, 5, 6",
            f"{sql} ORDER BY {self.rng.choice(['9', 'missing', 'BY 1'])}",
            re.sub(r"\b(orders|items|customers)\b", r"\1_2024", sql, count=1),
            re.sub(r"\b(FROM|WHERE|GROUP BY|JOIN|SELECT)\b", lambda word: word[0][:-1], sql, count=self.rng.randint(1, 2)),
            self.rng.choice([sql.replace("SELECT ", "SELECT TOP 5 ", 1), sql.replace(" FROM ", ", FROM ", 1)]),
            " ".join(tokens[:at] + tokens[at + 1 :]),
        ]
        if self.dialect != "sqlite":  # where this is valid, and leaves a choice
            mistakes.append(f"SELECT t.id, {self.make('aggregate.int', scope, 1)} FROM {tables} GROUP BY {self.make('text.column', scope)}")
        return self.rng.choice(mistakes)
