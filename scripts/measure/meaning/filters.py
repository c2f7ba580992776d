"""Draws conditions, each with its other spellings and the faults that it can have."""

from datetime import date, timedelta
from random import Random

from .query import Field, Filter, Subject, phrase
from .worlds import Worlds

MONTHS = ("January|januari|Januar", "February|februari|Februar", "March|maart|März", "April|april|April", "May|mei|Mai",
          "June|juni|Juni", "July|juli|Juli", "August|augustus|August", "September|september|September",
          "October|oktober|Oktober", "November|november|November", "December|december|Dezember")
DAY = timedelta(1)


def month_start(year: int, month: int) -> date:
    return date(year + (month - 1) // 12, (month - 1) % 12 + 1, 1)


def period(random: Random, subject: Subject, span: str) -> Filter:
    day, year, month, quarter = subject.days[0].sql, random.randint(2023, 2025), random.randint(1, 12), random.randint(1, 4)
    start = date(year, month, random.randint(1, 28))
    last = start + random.randint(6, 50) * DAY
    first, after, words, named = {
        "years": (date(2024, 1, 1), date(2026, 1, 1), "in 2024 and 2025|in 2024 en 2025|in 2024 und 2025",
                  f"year({day}) IN (2024, 2025)"),
        "year": (date(year, 1, 1), date(year + 1, 1, 1), f"in {year}", f"year({day}) = {year}"),
        "quarter": (month_start(year, 3 * quarter - 2), month_start(year, 3 * quarter + 1), f"in Q{quarter} {year}",
                    f"year({day}) = {year} AND quarter({day}) = {quarter}"),
        "month": (month_start(year, month), month_start(year, month + 1),
                  phrase("in {0} {1}|in {0} {1}|im {0} {1}", MONTHS[month - 1], str(year)),
                  f"year({day}) = {year} AND month({day}) = {month}"),
        "days": (start, last + DAY, phrase("from {0} through {1}|van {0} t/m {1}|vom {0} bis {1}", str(start), str(last)),
                 f"{day} >= '{start}' AND {day} <= '{last}'"),
    }[span]

    def within(low: date, high: date, starts: str = ">=", ends: str = "<") -> str:
        return f"{day} {starts} DATE '{low}' AND {day} {ends} DATE '{high}'"

    spellings = [named, within(first, after), f"{day} BETWEEN DATE '{first}' AND DATE '{after - DAY}'"]
    random.shuffle(spellings)
    faults = (("boundary moved", within(first, after, starts=">")), ("boundary moved", within(first, after - DAY)),
              ("boundary moved", f"{day} BETWEEN DATE '{first}' AND DATE '{after}'"),
              ("wrong period", within(first.replace(year=first.year - 1), first)
               if span == "year" else within(first - (after - first), first)),
              ("wrong period", f"month({day}) = {month}" if span == "month" else f"{day} >= DATE '{first}'"),
              ("wrong date column", spellings[0].replace(day, subject.days[1].sql)))
    return Filter(phrase("with {0} {1}|met {0} {1}|mit {0} {1}", subject.days[0].words, words), tuple(spellings), faults)


def threshold(random: Random, subject: Subject, worlds: Worlds) -> Filter:
    amount = random.choice(subject.amounts)
    whole = [int(value) for value in worlds.possible(amount.sql) if value == int(value)]
    bound, sql = random.choice([value for value in whole if value % 50 == 0] or whole), amount.sql
    words, sign, mirrored, moved = random.choice([
        ("over|boven|über", ">", "<", ">="), ("of at least|van minstens|von mindestens", ">=", "<=", ">"),
        ("under|onder|unter", "<", ">", "<="), ("of at most|van hoogstens|von höchstens", "<=", ">=", "<")])
    faults = (("boundary moved", f"{sql} {moved} {bound}"), ("filter changed", f"{sql} {sign} {bound + max(1, bound // 10)}"))
    return Filter(phrase("with {0} {1} {2}|met {0} {1} {2}|mit {0} {1} {2}", amount.words, words, str(bound)),
                  (f"{sql} {sign} {bound}", f"{bound} {mirrored} {sql}"), faults)


def on_label(random: Random, subject: Subject, worlds: Worlds, label: Field) -> Filter:
    sql = label.sql
    if label.kind == "flag":
        if random.random() < 0.5:
            return Filter(phrase("marked as {0}|met kenmerk {0}|mit Merkmal {0}", label.words), (sql, f"{sql} = TRUE"),
                          (("filter changed", f"NOT {sql}"),))
        return Filter(phrase("not marked as {0}|zonder kenmerk {0}|ohne Merkmal {0}", label.words),
                      (f"NOT {sql}", f"{sql} = FALSE"), (("filter changed", sql),))
    one, other = random.sample(worlds.values(sql), 2)
    pattern, both = "with {0} {1}|met {0} {1}|mit {0} {1}", f"{sql} IN ('{one}', '{other}')"
    if random.random() < 0.2:
        return Filter(phrase(pattern, label.words, phrase("{0} or {1}|{0} of {1}|{0} oder {1}", one, other)),
                      (both, f"({sql} = '{one}' OR {sql} = '{other}')"), (("filter changed", f"{sql} = '{one}'"),))
    if random.random() < 0.3 and not label.nullable:
        return Filter(phrase("with any {0} but {1}|met {0} anders dan {1}|mit {0} ungleich {1}", label.words, one),
                      (f"{sql} <> '{one}'", f"{sql} NOT IN ('{one}')", f"{sql} != '{one}'"),
                      (("filter changed", f"{sql} <> '{other}'"), ("filter changed", f"{sql} NOT IN ('{one}', '{other}')")))
    spellings = [f"{sql} = '{one}'", f"lower({sql}) = '{one.lower()}'"]
    table, column = sql.split(".")
    if table in subject.joins:
        spellings.append(f"{subject.joins[table]} IN (SELECT id FROM {table} WHERE {column} = '{one}')")
    return Filter(phrase(pattern, label.words, one), tuple(spellings),
                  (("filter changed", f"{sql} = '{other}'"), ("filter changed", both)))


def on_child(random: Random, subject: Subject) -> Filter:
    (child, key, words), event = subject.child, f"{subject.table}.id"
    keys, rows = f"(SELECT {key} FROM {child})", f"FROM {child} x WHERE x.{key} = {event}"
    if random.random() < 0.7:
        return Filter(phrase("with at least one {0}|met minstens één {0}|mit mindestens einer {0}", words),
                      (f"{event} IN {keys}", f"EXISTS (SELECT 1 {rows})", f"(SELECT COUNT(*) {rows}) > 0"),
                      (("boundary moved", f"(SELECT COUNT(*) {rows}) > 1"),))
    return Filter(phrase("with no {0}|zonder {0}|ohne {0}", words), (f"{event} NOT IN {keys}", f"NOT EXISTS (SELECT 1 {rows})"),
                  (("filter changed", f"{event} IN {keys}"),))


def condition(random: Random, subject: Subject, worlds: Worlds, taken: str) -> Filter:
    """A condition on a column that the SQL in taken does not mention."""
    while True:
        drawn = random.random()
        if drawn < 0.1 and subject.rules:
            found = random.choice(subject.rules)
        elif 0.1 <= drawn < 0.2 and subject.child:
            found = on_child(random, subject)
        elif drawn > 0.75:
            found = threshold(random, subject, worlds)
        else:
            found = on_label(random, subject, worlds, random.choice(subject.labels))
        if found.spellings[0].removeprefix("NOT ").split()[0] not in taken:
            return found
