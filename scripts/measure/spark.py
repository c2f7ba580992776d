"""A local Spark, which needs pyspark and Java 17."""

import logging
import os
import time
from pathlib import Path
from typing import Any


def spark_builder(warehouse: Path, settings: dict[str, str]) -> Any:
    """The names of the settings lack their "spark."."""
    os.environ.update(TZ="UTC", SPARK_LOCAL_IP="127.0.0.1")
    time.tzset()
    from pyspark.sql import SparkSession  # imported late, so that the other measurements need no Spark

    logging.disable()  # pyspark logs each failure with its stack
    builder = SparkSession.builder.master("local[1]")
    usual = {
        "ui.enabled": "false",
        "ui.showConsoleProgress": "false",
        "driver.bindAddress": "127.0.0.1",
        "driver.host": "127.0.0.1",
        "log.level": "OFF",
        "sql.session.timeZone": "UTC",
        "sql.shuffle.partitions": "1",
        "sql.warehouse.dir": str(warehouse),
    }
    for name, value in (usual | settings).items():
        builder = builder.config(f"spark.{name}", value)
    return builder
