"""The results that reports are about: drawn from a seed, or read from a CSV file."""

import csv
import re
from dataclasses import dataclass
from pathlib import Path
from random import Random

from .glossary import column_name

Cell = str | int | float | None
# A domain's table, labels and measures. The last two measures are a count and a part of it.
DOMAINS = (("sales", "region store category product", "revenue profit avg_order_value discount_pct orders returned"),
           ("freight", "carrier region", "spend avg_price damage_rate shipments delayed"),
           ("subscriptions", "channel product region", "mrr churn_rate avg_rating signups upgrades"),
           ("policies", "broker region channel", "premium renewal_rate claims rejected"),
           ("stays", "hotel channel", "revenue avg_price avg_rating occupancy_pct bookings cancelled"))
NAMES = {"region": "North,South,East,West,Central,North East,Coastal,Highlands,EMEA,APAC",
         "category": "Home & Garden,Toys,Electronics,Office Supplies,Beauty,Outdoor,Footwear,Pet Care,Books",
         "channel": "Direct,Partner,Online,Referral,Paid Search,Email,Social,Marketplace,Events"}
ENDINGS = {"store": ",ton, Mall, Park", "product": " Pro, Mini,, 360, X2, Plus", "carrier": " Freight, Express, Cargo,",
           "broker": " & Co, Partners, Ltd.,", "hotel": " Inn, Lodge, Plaza, Resort"}
STEMS = "Alder Brisko Corvane Delmar Elvora Fenwick Galdor Halvic Istria Jorvel Kestra Lumora Marlow Norvik Orlen Quillo"
RANGES = {"avg_order_value": (35, 240, 2), "avg_price": (60, 380, 2), "avg_rating": (2.8, 4.9, 2), "discount_pct": (2, 24, 1),
          "occupancy_pct": (42, 95, 1), "churn_rate": (0.01, 0.12, 4), "damage_rate": (0.004, 0.06, 4),
          "renewal_rate": (0.55, 0.95, 3)}
SHAPES = {"labels": 5, "time": 4, "label by period": 3, "wide": 2, "single row": 1, "top": 2, "part": 2}


@dataclass(frozen=True)
class Result:
    shape: str
    columns: list[str]
    rows: list[list[Cell]]
    sql: str = ""  # only where a LIMIT cut the rows


def read(file: Path) -> Result:
    def cell(text: str) -> Cell:
        if not re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?", text):
            return text or None
        return float(text) if "." in text else int(text)

    with file.open(newline="", encoding="utf-8-sig") as lines:
        header, *rows = [row for row in csv.reader(lines) if row] or [[]]
    if not rows or any(len(row) != len(header) for row in rows):
        raise ValueError("it needs a header, and rows that are as long")
    return Result("given", header, [[cell(text.strip()) for text in row] for row in rows])


def names(random: Random, label: str, count: int) -> list[list[Cell]]:
    if label in NAMES:
        return [[name] for name in random.sample(NAMES[label].split(","), count)]
    return [[stem + random.choice(ENDINGS[label].split(","))] for stem in random.sample(STEMS.split(), count)]


def periods(random: Random, count: int) -> tuple[list[str], list[list[Cell]]]:
    form = random.choice(["date", "text", "quarter", "year"])
    year, first = random.randint(2022, 2024), random.choice([0, 0, 2, 9])
    steps = range(first, first + count)
    if form == "year":
        return ["year"], [[2026 - back] for back in range(min(count, 6), 0, -1)]
    if form == "quarter":
        return ["year", "quarter"], [[year - 2 + step // 4, step % 4 + 1] for step in steps]
    return ["month"], [[f"{year + step // 12}-{step % 12 + 1:02}{'-01' * (form == 'date')}"] for step in steps]


def values(random: Random, measures: list[str], domain: list[str], sizes: list[float]) -> list[list[Cell]]:
    """Sums and counts follow each row's size, so that the columns are as related as real ones are."""
    count, price, cents = 10 ** random.uniform(1.6, 4.2), 10 ** random.uniform(1.4, 2.9), random.choice([2, 2, None])
    rows = []
    for size in sizes:
        whole = round(count * size * random.uniform(0.85, 1.15)) + 5
        row: dict[str, Cell] = {name: round(random.uniform(low, high), places) for name, (low, high, places) in RANGES.items()}
        row |= {domain[-2]: whole, domain[-1]: round(whole * random.uniform(0.03, 0.3)) + 1}
        money = count * size * price
        row |= {domain[0]: round(money, cents), "profit": round(money * random.uniform(0.1, 0.3), 2)}
        if "orders" in row:
            row["avg_order_value"] = round(money / whole, 2)
        rows.append([row[name] for name in measures])
    return rows


def walk(random: Random, count: int) -> list[float]:
    sizes, drift = [random.uniform(0.3, 2.5)], random.uniform(-0.12, 0.18)
    while len(sizes) < count:
        sizes.append(sizes[-1] * (1 + drift + random.uniform(-0.17, 0.17)))
    return sizes


def draw(random: Random, language: str) -> Result:
    """The columns are named in the language."""
    table, labels, offered = random.choice(DOMAINS)
    shape, label, domain = random.choices(list(SHAPES), list(SHAPES.values()))[0], random.choice(labels.split()), offered.split()
    first = random.choice([domain[0]] * 4 + [domain[-2]] * 2 + domain[1:-2])
    extra = {"single row": 2, "wide": 0, "label by period": random.choice([0, 0, 1])}.get(shape, random.randint(0, 2))
    measures = domain[-2:] if shape == "part" else [first, *random.sample([name for name in domain[:-1] if name != first], extra)]
    heads, keys = [label], names(random, label, random.randint(3, 8))
    sizes = [random.uniform(0.2, 3) for _ in keys]
    if shape == "single row":
        heads, keys, sizes = [], [[]], sizes[:1]
    elif shape == "time":
        heads, keys = periods(random, random.choice([3, 4, 6, 8, 12]))
        sizes = walk(random, len(keys))
    elif shape == "label by period":
        when, steps = periods(random, random.randint(2, 4))
        sizes = [size for _ in keys[:4] for size in walk(random, len(steps))]
        heads, keys = heads + when, [key + step for key in keys[:4] for step in steps]
    columns = [column_name(name, language) for name in heads + measures]
    if shape == "wide":
        cells = values(random, measures, domain, [size for _ in keys for size in walk(random, 2)])
        return Result(shape, [columns[0], f"{columns[1]}_2024", f"{columns[1]}_2025"],
                      [key + cells[2 * at] + cells[2 * at + 1] for at, key in enumerate(keys)])
    rows = [key + cells for key, cells in zip(keys, values(random, measures, domain, sizes), strict=True)]
    if shape == "top" or (shape in ("labels", "part") and random.random() < 0.7):
        rows.sort(key=lambda row: -float(row[1] or 0))
    sql = f"SELECT {', '.join(columns)} FROM {table}_summary ORDER BY {columns[1]} DESC LIMIT {len(rows)}"
    return Result(shape, columns, rows, sql if shape == "top" else "")
