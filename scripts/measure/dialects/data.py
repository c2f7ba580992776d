"""A small seeded shop, with the NULLs, zeros, ties and unmatched keys that real data has."""

import random
from datetime import date, timedelta

Value = int | float | str | None

# Each column has a kind, which says what expressions it can stand in.
TABLES = {
    "customers": {"id": "int", "name": "text", "region": "text", "joined": "date", "credit": "decimal", "score": "float"},
    "orders": {
        "id": "int", "customer_id": "int", "placed": "date", "shipped": "timestamp",
        "status": "text", "total": "decimal", "discount": "float",
    },
    "items": {"id": "int", "order_id": "int", "product": "text", "quantity": "int", "price": "decimal", "weight": "float"},
}  # fmt: skip
JOINS = [("orders", "customer_id", "customers"), ("items", "order_id", "orders")]
TYPES = {
    "sqlite": {"int": "INTEGER", "text": "TEXT", "date": "DATE", "timestamp": "DATETIME", "decimal": "DECIMAL(12,2)", "float": "REAL"},
    "databricks": {"int": "INT", "text": "STRING", "date": "DATE", "timestamp": "TIMESTAMP_NTZ", "decimal": "DECIMAL(12,2)", "float": "DOUBLE"},
    "postgres": {"int": "INT", "text": "TEXT", "date": "DATE", "timestamp": "TIMESTAMP", "decimal": "NUMERIC(12,2)", "float": "FLOAT8"},
}
WORDS = {
    "name": ["Ada North", "bo lind", "Cy Park", "Dee Ray ", "Eli", "Émile Roy", "Fay-Lu", "GUS HOLT"],
    "region": ["East", "West", "west", "North", ""],
    "status": ["open", "shipped", "returned", "Open"],
    "product": ["bolt 10", "Nut", "gear,large", "42", "lamp_a", "cable 2.5m"],
}
SIZES = {"customers": 12, "orders": 30, "items": 45}


def value_of(rng: random.Random, column: str, kind: str) -> Value:
    if rng.random() < 0.12:
        return None
    day = date(2022, 11, 28) + timedelta(days=rng.choice([rng.randrange(800), 33, 34, 64, 458]))
    values: dict[str, Value] = {
        "int": rng.randint(1, 14) if column == "customer_id" else rng.randint(1, 33) if column == "order_id" else rng.randint(0, 9),
        "text": rng.choice(WORDS.get(column, [""])),
        "date": str(day),
        "timestamp": f"{day} {rng.randrange(24):02}:{rng.choice([0, 15, 59]):02}:{rng.choice([0, 30]):02}",
        # Quarters add up exactly in any order. SQLite stores a whole one as an integer.
        "decimal": rng.randint(-20, 900) + rng.choice([0, 0.25, 0.5, 0.75]),
        "float": rng.choice([0.0, 0.125, 0.25, 0.5, 1.0, 2.5, 12.75, 40.0]),
    }
    return values[kind]


def rows_of(table: str) -> list[list[Value]]:
    rng = random.Random(table)
    return [
        [number if column == "id" else value_of(rng, column, kind) for column, kind in TABLES[table].items()]
        for number in range(1, SIZES[table] + 1)
    ]
