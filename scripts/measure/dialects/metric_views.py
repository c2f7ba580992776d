"""Seeded queries on metric views, in assay and in Spark (pyspark 4.3 and Java 17).

Spark's metric views have no joins and no measures that use others. So assay gets the YAML with those,
and Spark one that says the same with a query for its source and each measure written out.
It exits 1 if any query gives other rows, or a valid one does not run.
"""

import argparse
import json
import random
from functools import partial
from typing import Any

from ..assay import Assay
from .data import TABLES
from .engines import Spark
from .outcomes import SAME, Tally, asking, outcome_of, rows_in, same_rows

Fields = dict[str, str]

ORDER_DIMENSIONS = {
    "status": "upper(status)",
    "Order Year": "year(placed)",
    "Order Month": "CAST(date_trunc('MONTH', placed) AS DATE)",
    "Size": "CASE WHEN total > 500 THEN 'large' WHEN total > 100 THEN 'medium' ELSE 'small' END",
    "Weekday": "date_format(placed, 'EEE')",
    "Discounted": "discount > 0",
}
ORDER_MEASURES = {
    "Order Count": "COUNT(1)",
    "total": "SUM(total)",
    "Mean": "AVG(discount)",
    "Buyers": "COUNT(DISTINCT customer_id)",
    "Per Buyer": "try_divide(SUM(total), COUNT(DISTINCT customer_id))",
    "Open": "SUM(total) FILTER (WHERE status = 'OPEN')",
    "Large Orders": "count_if(total > 500)",
    "Longest Wait": "MAX(datediff(shipped, placed))",
    "Median": "percentile(discount, 0.5)",
}
ITEM_MEASURES = {"Units": "SUM(quantity)", "Revenue": "SUM(quantity * price)", "Orders": "COUNT(DISTINCT order_id)"}
STAR = [{
    "name": "o", "source": "orders", "on": "source.order_id = o.id",
    "joins": [{"name": "c", "source": "customers", "on": "o.customer_id = c.id"}],
}]  # fmt: skip
FLAT = """SELECT items.*, o.status, o.total, c.region, c.id AS buyer FROM items
    LEFT JOIN orders o ON items.order_id = o.id LEFT JOIN customers c ON o.customer_id = c.id"""


def metric_view(source: str, dimensions: Fields, measures: Fields, **rest: Any) -> dict[str, Any]:
    def listed(fields: Fields) -> list[Fields]:
        return [{"name": name, "expr": expr} for name, expr in fields.items()]

    return {"version": "0.1", "source": source, "dimensions": listed(dimensions), "measures": listed(measures), **rest}


ORDERS = metric_view("orders", ORDER_DIMENSIONS, ORDER_MEASURES, filter="status IS NULL OR status <> 'Open'")
# By name: the view for assay, and the same for Spark.
VIEWS = {
    "order_metrics": (ORDERS, ORDERS),
    "item_metrics": (
        metric_view(
            "items",
            {"Product": "product", "State": "o.status", "Area": "lower(o.c.region)", "Loud Area": "upper(Area)"},
            {**ITEM_MEASURES, "Buyers": "COUNT(DISTINCT o.c.id)", "Per Order": "try_divide(MEASURE(Revenue), MEASURE(Orders))"},
            joins=STAR,
            filter="o.total > 50 OR quantity > 5",
        ),
        metric_view(
            FLAT,
            {"Product": "product", "State": "status", "Area": "lower(region)", "Loud Area": "upper(lower(region))"},
            {**ITEM_MEASURES, "Buyers": "COUNT(DISTINCT buyer)", "Per Order": "try_divide(SUM(quantity * price), COUNT(DISTINCT order_id))"},
            filter="total > 50 OR quantity > 5",
        ),
    ),
}
# v is a view, d and e are its dimensions, and m and n its measures.
SHAPES = [
    "SELECT {m}, {n} FROM {v}",
    "SELECT {d}, {m} FROM {v} GROUP BY ALL",
    "SELECT {d}, {e}, {m}, {n} FROM {v} GROUP BY 1, 2",
    "SELECT {d}, {m} AS x FROM {v} WHERE {e} IS NOT NULL GROUP BY {d} HAVING x > 2",
    "SELECT {d}, {m} AS x FROM {v} GROUP BY {d} ORDER BY x DESC, 1 LIMIT 3",
    "SELECT {d}, try_divide({m}, {n}), {m} + 1, count(*) FROM {v} GROUP BY ALL",
    "SELECT {d}, rank() OVER (ORDER BY {m} DESC), sum({n}) OVER () FROM {v} GROUP BY {d}",
    "SELECT length(CAST({d} AS STRING)), coalesce({m}, 0) FROM {v} GROUP BY 1",
    "WITH t AS (SELECT {d} AS k, {m} AS x FROM {v} GROUP BY 1) SELECT k, x FROM t WHERE x >= (SELECT avg(x) FROM t)",
    "SELECT {m} FROM {v} WHERE {d} IS NULL UNION ALL SELECT {m} FROM {v} WHERE {d} IS NOT NULL",
    "SELECT {m}, (SELECT {n} FROM {v}) FROM {v} WHERE {d} = (SELECT max({d}) FROM {v})",
    "SELECT {m}, {n} FROM {v} WHERE false",
]


def query_of(rng: random.Random) -> str:
    name = rng.choice(list(VIEWS))
    view = VIEWS[name][0]
    d, e = (f"`{field['name']}`" for field in rng.sample(view["dimensions"], 2))
    m, n = (f"MEASURE(`{field['name']}`)" for field in rng.sample(view["measures"], 2))
    return rng.choice(SHAPES).format(v=name, d=d, e=e, m=m, n=n)


def compare(assay: Assay, queries: set[str]) -> Tally:
    spark = Spark(assay.folder)
    for table in TABLES:  # a lasting view cannot read a temporary one
        spark.spark.catalog.dropTempView(table)
        spark.spark.read.parquet(str(assay.folder / f"data/{table}.parquet")).write.saveAsTable(table)
    tally = Tally()
    with asking(assay, "databricks") as ask:
        for name, (ours, theirs) in VIEWS.items():
            spark.spark.sql(f"CREATE VIEW {name} WITH METRICS LANGUAGE YAML AS $${json.dumps(theirs)}$$")
            file = assay.write(f"{name}.yaml", "".join(f"{key}: {json.dumps(value)}\n" for key, value in ours.items()))
            assay.do("view", "add", file, "--name", name)
        for sql in sorted(queries):
            want, reply = spark.run(sql), ask(sql)
            rows = [] if isinstance(want, str) else want
            same = partial(same_rows, rows, [] if "error" in reply else rows_in(reply), ordered=False)
            tally.add(outcome_of(reply, not isinstance(want, str), same), sql, want, reply)
    return tally


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=200)


def run(assay: Assay, options: argparse.Namespace) -> bool:
    rng = random.Random(options.seed)
    tally = compare(assay, {query_of(rng) for _ in range(options.count)})
    tally.print()
    return tally.counts[SAME] == tally.valid
