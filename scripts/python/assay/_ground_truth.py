"""Fabric's functions that write an expected answer from a query's one row."""

import re
import string
from decimal import Decimal

import pandas as pd

from assay._server import Json, call


def add_ground_truth(
    question: str,
    answer_template: str,
    datasource_id_or_name: str,
    query: str,
    data_agent: object = None,
    *,
    verbose: bool = False,
    dialect: str = "tsql",
) -> pd.DataFrame:
    """Run a query on the catalog datasource_id_or_name, and fill in a template such as "{total:,.2f} in {country}" with its row.

    data_agent changes nothing: a catalog belongs to the server, not to an agent.
    """
    table = call("POST", "/sql", {"sql": query, "catalog": datasource_id_or_name, "dialect": dialect})
    if len(table["rows"]) != 1 or table["truncated"]:
        raise ValueError(f"the query for {question!r} must give exactly one row, and gives {'several' if table['rows'] else 'none'}")
    row = {column["name"]: _value(column, cell) for column, cell in zip(table["columns"], table["rows"][0], strict=True)}
    truth = pd.DataFrame(
        [{"question": question, "expected_answer": _filled(answer_template, row), "datasource_id_or_name": datasource_id_or_name, "query": query}]
    )
    if verbose:
        print(truth.to_string(index=False))
    return truth


def add_ground_truth_batch(
    df: pd.DataFrame, datasource_id_or_name: str, data_agent: object = None, verbose: bool = False, *, dialect: str = "tsql"
) -> pd.DataFrame:
    """Do add_ground_truth for each row of df, which has the columns question, answer_template and query."""
    if df.empty or not {"question", "answer_template", "query"} <= set(df.columns):
        raise ValueError(f"df needs rows with the columns question, answer_template and query, and has {list(df.columns)}")
    rows = (
        add_ground_truth(str(row["question"]), str(row["answer_template"]), datasource_id_or_name, str(row["query"]), dialect=dialect)
        for row in df.to_dict("records")
    )
    truth = pd.concat(rows, ignore_index=True)
    if verbose:
        print(truth.to_string(index=False))
    return truth


def _value(column: Json, cell: object) -> object:
    """JSON has these as text, which a format such as :.2f or :%B would refuse."""
    kind = column["type"]
    if not isinstance(cell, str):
        return cell
    if kind.startswith("DECIMAL"):
        return Decimal(cell)
    if kind.endswith("INT"):
        return int(cell)
    if kind == "DATE":
        return pd.Timestamp(cell).date()
    return pd.Timestamp(cell) if kind.startswith("TIMESTAMP") else cell


def _filled(template: str, row: dict[str, object]) -> str:
    for _, field, _, _ in string.Formatter().parse(template):
        if field is not None and (field not in row or re.search(r"[.\[]", field) or field.isdecimal()):
            raise ValueError(f"the template's {{{field}}} must be the plain name of a column: the query gives {', '.join(row)}")
    try:
        return template.format_map(row)
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f"the template {template!r} does not fit the row {row}: {error}") from None
