"""What a query means, apart from how it is spelled. Expressions are DuckDB's, with each column after its table's name."""

from dataclasses import dataclass, field

LANGUAGES = ("en", "nl", "de")


def say(words: str, language: str) -> str:
    """Words come as "English|Dutch|German", or once if they are the same in all."""
    return words.split("|")[LANGUAGES.index(language) if "|" in words else 0]


def phrase(pattern: str, *parts: str) -> str:
    return "|".join(say(pattern, language).format(*(say(part, language) for part in parts)) for language in LANGUAGES)


@dataclass(frozen=True)
class Field:
    sql: str
    name: str
    words: str
    kind: str = "label"  # or entity, flag, id, day, a grain of time, whole, money
    nullable: bool = False
    twin: str = ""  # an entity's id or code, or the product that a stored amount equals
    day: str = ""  # the column that a period is taken from


@dataclass(frozen=True)
class Filter:
    words: str
    spellings: tuple[str, ...]  # all mean the same, and the first is the plain one
    faults: tuple[tuple[str, str], ...] = ()  # the kind of fault, and the condition that has it


@dataclass(frozen=True)
class Measure:
    name: str
    words: str
    kind: str  # whole, money, number or share
    spellings: tuple[str, ...]
    faults: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Subject:
    """A table of events, and what can be asked about it."""

    catalog: str
    table: str
    words: str
    joins: dict[str, str] = field(compare=False)  # a table, and the column that refers to it
    days: tuple[Field, ...]  # questions use the first, and faults the second
    amounts: tuple[Field, ...]
    labels: tuple[Field, ...]
    rules: tuple[Filter, ...] = ()  # conditions that a rule of the data lets one spell in another way
    child: tuple[str, ...] = ()  # a table with any number of rows for each event, its key to the event, and its words
    optional: str = ""  # the joined table whose key may be NULL


@dataclass(frozen=True)
class Query:
    subject: Subject
    groups: tuple[Field, ...] = ()
    measures: tuple[Measure, ...] = ()
    filters: tuple[Filter, ...] = ()
    grouped: bool = True  # or else each event is a row
    having: Filter | None = None
    sort: Measure | None = None
    descending: bool = True
    limit: int = 0
    asks_order: bool = False
    keeps_empty: bool = False  # entities without events are listed too
    outer_join: str = "LEFT JOIN"
    child_join: str = ""
    constant: str = ""  # the one value that the query gives without reading a table
