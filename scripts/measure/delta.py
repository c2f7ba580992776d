"""Delta tables and part files that Spark writes, against the rows that Spark reads back.

Needs Java 17 and the PyPI package delta-spark. Spark fetches Delta's jars from Maven Central, unless --jars has them.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from .assay import Assay, full_path
from .spark import spark_builder

ROWS = r"""
    SELECT id, concat('say "', id, '", \\ é') AS said, cast(id / 8 AS decimal(12, 3)) AS price, cast(id AS int) AS small,
        date_add(DATE '2024-02-27', cast(id % 3 AS int)) AS day, elt(cast(id % 3 + 1 AS int), 'a/b =%', NULL, 'x') AS kind,
        timestamp_micros(id * 86400000001) AS at, named_struct('x', id, 'seen', array(timestamp_seconds(id))) AS point,
        map('k', named_struct('v', id)) AS named
    FROM range({}, {})"""
CHANGES = [
    "UPDATE {t} SET said = 'changed' WHERE id % 7 = 0",
    "DELETE FROM {t} WHERE id % 5 = 0",
    "DELETE FROM {t} WHERE id BETWEEN 100 AND 200",
    "MERGE INTO {t} t USING (" + ROWS.format(990, 1010) + ") s ON t.id = s.id"
    " WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT *",
]
RENAMES = [
    "ALTER TABLE {t} RENAME COLUMN said TO `what was said`",
    "ALTER TABLE {t} RENAME COLUMN point.x TO y",
    "ALTER TABLE {t} RENAME COLUMN day TO sold_on",
    "ALTER TABLE {t} DROP COLUMN price",
    "ALTER TABLE {t} ADD COLUMNS (price string, point.z int)",
    "INSERT INTO {t} (id, price) VALUES (-1, 'free')",
]
VECTORS = "delta.enableDeletionVectors = true"
# Each table's properties, and what is done to it after the changes that all get.
TABLES = {
    "plain": ("delta.checkpointInterval = 3", ["OPTIMIZE {t}", "RESTORE TABLE {t} TO VERSION AS OF 2"]),
    "by_name": (VECTORS + ", delta.columnMapping.mode = 'name'", RENAMES),
    "by_id": (VECTORS + ", delta.columnMapping.mode = 'id', delta.checkpointPolicy = 'v2', delta.checkpointInterval = 4", RENAMES),
    "widened": (
        "delta.enableTypeWidening = true, delta.feature.timestampNtz = 'supported'",
        [
            "ALTER TABLE {t} ALTER COLUMN small TYPE double",
            "ALTER TABLE {t} ALTER COLUMN price TYPE decimal(20, 5)",
            "ALTER TABLE {t} ADD COLUMNS (wall timestamp_ntz)",
            "INSERT INTO {t} (id, small, wall) VALUES (-1, 0.5, TIMESTAMP_NTZ '2024-03-31 02:30:00')",
        ],
    ),
    "hundred_commits": (
        VECTORS + ", delta.checkpointInterval = 30",
        [f"DELETE FROM {{t}} WHERE id = {i * 9}" if i % 10 == 0 else f"INSERT INTO {{t}} (id) VALUES ({-i})" for i in range(1, 101)],
    ),
}
TIME_FORMAT = "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX"
JSON_OPTIONS = f"map('ignoreNullFields', 'false', 'timestampFormat', \"{TIME_FORMAT}\")"


def start_spark(folder: Path, jars: Path | None) -> Any:
    settings = {
        "sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
        "sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
        "databricks.delta.snapshotPartitions": "1",
        "databricks.delta.checkpoint.partSize": "20",
    }
    builder = spark_builder(folder / "warehouse", settings)
    if jars:
        return builder.config("spark.jars", ",".join(map(str, jars.glob("*.jar")))).getOrCreate()
    from delta import configure_spark_with_delta_pip

    return configure_spark_with_delta_pip(builder).getOrCreate()


def write_delta(spark: Any, folder: Path, properties: str, statements: list[str]) -> Any:
    table = f"delta.`{folder}`"
    spark.sql(f"CREATE TABLE {table} USING delta PARTITIONED BY (day, kind) TBLPROPERTIES ({properties}) AS {ROWS.format(0, 1000)}")
    for statement in CHANGES + statements:
        spark.sql(statement.replace("{t}", table))
    return spark.sql(f"SELECT * FROM {table}")


def write_parts(spark: Any, folder: Path, kind: str, columns: list[str], **options: str) -> Any:
    rows = spark.sql(ROWS.format(0, 1000)).select(*columns, "day", "kind")
    rows.repartition(3).write.format(kind).options(**options).partitionBy("day", "kind").save(str(folder))
    return rows


def write_old_calendar(spark: Any, folder: Path) -> Any:
    for setting in ("datetime", "int96"):
        spark.conf.set(f"spark.sql.parquet.{setting}RebaseModeInWrite", "LEGACY")
    rows = spark.sql("SELECT day, timestamp(day) AS at FROM (SELECT date_add(DATE '0001-01-01', int(id * 997)) AS day FROM range(740))")
    rows.write.parquet(str(folder))
    return spark.read.parquet(str(folder))


def matches(assay: Assay, folder: Path, rows: Any) -> bool:
    """Load a folder, and compare its columns' names and all its values with Spark's."""
    report = assay.call("load", folder)
    if "error" in report:
        print(f"{folder.name}: {report['error']['message']}")
        return False
    got = assay.do("sql", f"FROM {folder.name}")
    names = [column["name"] for column in got["columns"]]
    ours = Counter(spelled(dict(zip(names, row))) for row in got["rows"])
    theirs = Counter(spelled(json.loads(row[0])) for row in rows.selectExpr(f"to_json(struct(*), {JSON_OPTIONS})").collect())
    same = ours == theirs and names == rows.columns
    print(f"{folder.name}: {theirs.total()} rows, " + ("the same" if same else f"but {list(ours - theirs)[:1]} for {list(theirs - ours)[:1]}"))
    return same


def spelled(value: Any) -> Any:
    """One spelling of a value, whether from Spark's JSON or from assay's."""
    if isinstance(value, dict):
        return tuple((name, spelled(item)) for name, item in value.items())
    if isinstance(value, list):
        return tuple(map(spelled, value))
    for read in (float, datetime.fromisoformat):
        with suppress(TypeError, ValueError):
            return read(value)
    return value


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jars", type=full_path, help="a folder with the jars of delta-spark and of what it depends on")


def run(assay: Assay, options: argparse.Namespace) -> bool:
    spark = start_spark(assay.folder, options.jars)
    flat = ["id", "said", "price", "at"]
    writers: dict[str, Callable[[Path], Any]] = {
        "parquet_parts": partial(write_parts, spark, kind="parquet", columns=[*flat, "point", "named"]),
        "csv_parts": partial(write_parts, spark, kind="csv", columns=flat, header="true", compression="gzip", timestampFormat=TIME_FORMAT),
        "json_parts": partial(write_parts, spark, kind="json", columns=flat, timestampFormat=TIME_FORMAT),
    }
    for name, (properties, statements) in TABLES.items():
        writers[name] = partial(write_delta, spark, properties=properties, statements=statements)
    writers["old_calendar"] = partial(write_old_calendar, spark)
    outcomes = [matches(assay, assay.folder / name, write(assay.folder / name)) for name, write in writers.items()]
    return all(outcomes)
