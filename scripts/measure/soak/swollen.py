"""Small files that unpack to far too much. Each function returns a file's bytes."""

import gzip
import io
import sqlite3
import struct
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing

MB = 1_000_000


def repeated(unit: bytes, size: int) -> Iterator[bytes]:
    block = unit * (MB // len(unit))
    for _ in range(size // MB):
        yield block


def gzipped(start: bytes, unit: bytes, size: int, end: bytes = b"") -> bytes:
    """A gzip file may be several end to end, which spares compressing gigabytes."""
    return gzip.compress(start) + gzip.compress(b"".join(repeated(unit, 10 * MB))) * (size // (10 * MB)) + gzip.compress(end)


def zstd(window_log: int, size: int) -> bytes:
    """One frame of blocks that each repeat a letter."""
    block = 1 << 17
    headers = [block << 3 | 2] * (size // block) + [block << 3 | 3]
    return b"\x28\xb5\x2f\xfd\x00" + bytes([(window_log - 10) << 3]) + b"".join(header.to_bytes(3, "little") + b"x" for header in headers)


def zipped(parts: dict[str, Iterable[bytes]]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, blocks in parts.items():
            with archive.open(name, "w") as part:
                for block in blocks:
                    part.write(block)
    return out.getvalue()


def workbook(part: str, start: bytes, unit: bytes, size: int, end: bytes) -> bytes:
    """A workbook in which one of the parts worksheet, styles and sharedStrings is swollen."""
    kinds = ("worksheet", "styles", "sharedStrings")
    links = "".join(f'<Relationship Id="{kind}" Type="/{kind}" Target="{kind}.xml"/>' for kind in kinds)
    parts: dict[str, Iterable[bytes]] = {f"xl/{kind}.xml": [b"<empty/>"] for kind in kinds}
    parts["xl/workbook.xml"] = [b'<workbook><sheets><sheet name="a" id="worksheet"/></sheets></workbook>']
    parts["xl/_rels/workbook.xml.rels"] = [f"<Relationships>{links}</Relationships>".encode()]
    parts[f"xl/{part}.xml"] = [start, *repeated(unit, size), end]
    return zipped(parts)


def sheet(start: bytes, unit: bytes, size: int, end: bytes) -> bytes:
    return workbook("worksheet", b"<worksheet><sheetData><row>" + start, unit, size, end + b"</row></sheetData></worksheet>")


def sqlite_view(select: str) -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(f"CREATE VIEW v AS {select}")
        return database.serialize()


def thrift(*fields: tuple[int, int, bytes]) -> bytes:
    """A struct in Thrift's compact protocol, from the number, the type and the bytes of each field."""
    numbers = [0] + [number for number, _, _ in fields]
    return b"".join(bytes([(number - before) << 4 | kind]) + value for before, (number, kind, value) in zip(numbers, fields, strict=False)) + b"\0"


def integer(value: int) -> bytes:
    groups = [value * 2 >> shift & 127 for shift in range(0, max(1, (value * 2).bit_length()), 7)]
    return bytes([group | 128 for group in groups[:-1]] + groups[-1:])


def parquet(size: int) -> bytes:
    """A file of one cell."""
    i32, i64, text, items, record = 5, 6, 8, 9, 12
    zero, one = integer(0), integer(1)
    data = gzipped(struct.pack("<I", size), b"x", size)
    plain = thrift((1, i32, one), (2, i32, zero), (3, i32, integer(3)), (4, i32, integer(3)))
    page = thrift((1, i32, zero), (2, i32, integer(size + 4)), (3, i32, integer(len(data))), (5, record, plain)) + data
    column = thrift((1, i32, integer(6)), (2, items, b"\x15" + zero), (3, items, b"\x18\x01a"), (4, i32, integer(2)),
                    (5, i64, one), (6, i64, integer(size + 4)), (7, i64, integer(len(page))), (9, i64, integer(4)))
    group = thrift((1, items, b"\x1c" + thrift((2, i64, integer(4)), (3, record, column))), (2, i64, integer(size)), (3, i64, one))
    schema = b"\x2c" + thrift((4, text, b"\x01r"), (5, i32, one)) + thrift((1, i32, integer(6)), (3, i32, zero), (4, text, b"\x01a"))
    footer = thrift((1, i32, one), (2, items, schema), (3, i64, one), (4, items, b"\x1c" + group))
    return b"PAR1" + page + footer + struct.pack("<I", len(footer)) + b"PAR1"


def zipped_parquet_footer(size: int) -> bytes:
    return zipped({"a.parquet": [b"PAR1", *repeated(b"\0", size), struct.pack("<I", size), b"PAR1"]})
