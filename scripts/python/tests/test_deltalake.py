"""A table that the deltalake library has written and changed loads with the rows that it should have."""

from pathlib import Path

from arro3.core import Array, DataType, Table
from conftest import BINARY
from deltalake import DeltaTable, write_deltalake
from measure.assay import Assay


def as_arrow(rows: list[dict]) -> Table:
    kinds = {"id": DataType.int64(), "kind": DataType.string(), "said": DataType.string(), "added": DataType.int64()}
    return Table.from_pydict({name: Array([row[name] for row in rows], kinds[name]) for name in rows[0]})


def test_a_hundred_commits(tmp_path: Path) -> None:
    folder = tmp_path / "sales"
    kinds = ["a/b =%", None, "é"]
    rows = [{"id": i, "kind": kinds[i % 3], "said": "first"} for i in range(60)]
    write_deltalake(folder, as_arrow(rows), partition_by=["kind"], configuration={"delta.checkpointInterval": "40"})
    for step in range(1, 101):
        if step % 10 == 3:
            DeltaTable(folder).delete(f"id % 97 = {step}")
            rows = [row for row in rows if row["id"] % 97 != step]
        elif step % 10 == 6:
            DeltaTable(folder).update(new_values={"said": f"step {step}"}, predicate=f"id % 7 = {step % 7}")
            rows = [row | {"said": f"step {step}"} if row["id"] % 7 == step % 7 else row for row in rows]
        else:
            row = {"id": 100 + step, "kind": kinds[step % 3], "said": "new"} | ({"added": step} if step > 50 else {})
            write_deltalake(folder, as_arrow([row]), mode="append", schema_mode="merge")
            rows.append(row)
        if step == 70:
            DeltaTable(folder).optimize.compact()
    assert list(folder.glob("_delta_log/*.checkpoint.parquet"))

    assay = Assay(BINARY, tmp_path)
    assay.do("load", folder)
    got = assay.do("sql", "SELECT id, kind, said, added FROM sales ORDER BY id")["rows"]
    assert got == [[row["id"], row["kind"], row["said"], row.get("added")] for row in rows]
