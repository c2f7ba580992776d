"""Draws a query, and words the question that it answers."""

from dataclasses import replace
from random import Random

from . import filters, measures
from .query import Field, Filter, Measure, Query, Subject, phrase, say
from .worlds import Worlds

GRAINS = {
    "month": ("date_trunc('month', {})", "month|maand|Monat"),
    "quarter": ("date_trunc('quarter', {})", "quarter|kwartaal|Quartal"),
    "year": ("year({})", "year|jaar|Jahr"),
    "month_of_year": ("month({})", "month|maand|Monat"),
    "quarter_of_year": ("quarter({})", "quarter|kwartaal|Quartal"),
}
SHAPES = {"scalar": 22, "by label": 20, "by period": 22, "two groups": 12, "ranking": 8, "top": 13, "listing": 5, "distinct": 3,
          "with empty": 3}
HIGHEST_FIRST = ("highest first|aflopend|absteigend sortiert", "in descending order|van hoog naar laag|absteigend sortiert")
LOWEST_FIRST = ("lowest first|oplopend|aufsteigend sortiert", "in ascending order|van laag naar hoog|aufsteigend sortiert")


def grain(subject: Subject, kind: str) -> Field:
    sql, words = GRAINS[kind]
    day = subject.days[0]
    return Field(sql.format(day.sql), kind.split("_")[0], phrase("{0} of {1}|{0} van {1}|{0} ({1})", words, day.words), kind,
                 day=day.sql)


def draw_measure(random: Random, subject: Subject, worlds: Worlds, taken: str) -> Measure:
    drawn = random.random()
    if drawn < 0.2:
        return measures.count(subject)
    if drawn < 0.32:
        return measures.of_entities(random, subject, taken)
    if drawn < 0.55 and "SELECT" not in (condition := filters.condition(random, subject, worlds, taken)).spellings[0]:
        return measures.conditional(random, subject, condition)
    return measures.aggregate(random, subject, random.choices(list(measures.AGGREGATES), [6, 3, 1, 0.4])[0])


def draw_groups(random: Random, subject: Subject, shape: str) -> tuple[Field, ...]:
    names = [label for label in subject.labels if label.kind != "flag"]
    if shape == "two groups":
        second = random.choice([label for label in subject.labels if label.kind == "label"])
        first = random.choice([label for label in subject.labels if label.kind != "entity" and label != second])
        return random.choice([(first, second), (grain(subject, random.choice(["quarter", "year", "year"])), second)])
    if shape == "listing":
        return Field(f"{subject.table}.id", "id", "id", "id"), random.choice([subject.days[0], *subject.labels])
    if shape == "with empty":
        return subject.labels[:1]
    if shape == "by period" or shape == "top" and random.random() < 0.2:
        return (grain(subject, random.choices(list(GRAINS), [5, 2, 1, 1.5, 1])[0]),)
    return () if shape == "scalar" else (random.choice(subject.labels if shape == "by label" else names),)


def draw(random: Random, subject: Subject, worlds: Worlds) -> Query:
    shape = random.choices(list(SHAPES), list(SHAPES.values()))[0]
    if shape == "with empty" and not subject.child:
        shape = "by label"
    groups = draw_groups(random, subject, shape)
    kind = groups[0].kind if groups and groups[0].day else ""
    spans = {"": ["", "year", "year", "quarter", "month", "days"], "year": ["", "years"], "month": ["", "year", "years"],
             "quarter": ["", "year", "years"]}.get(kind, ["year"])
    span = random.choice(["month", "days"] if shape == "listing" else ["year", "quarter"] if shape == "with empty" else spans)
    where = [filters.period(random, subject, span)] if span else []
    if shape == "with empty":
        counted = measures.count(subject)
        counted = replace(counted, spellings=counted.spellings[1:3], faults=(("wrong aggregate", "COUNT(*)"),))
        return Query(subject, groups, (counted,), tuple(where), keeps_empty=True)
    taken = " ".join(group.sql for group in groups)
    for _ in range(random.choice([0, 1, 1, 2])):
        where.append(filters.condition(random, subject, worlds, taken))
        taken += where[-1].spellings[0]
    query = Query(subject, groups, (), tuple(where))
    if shape == "distinct":
        return query
    if shape == "listing":
        amount, other = subject.amounts[:2]
        value = Measure(amount.name, amount.words, amount.kind, (amount.sql, amount.twin or amount.sql),
                        (("wrong column", other.sql),))
        return replace(query, measures=(value,), grouped=False)
    first, second = (draw_measure(random, subject, worlds, taken) for _ in range(2))
    query = replace(query, measures=(first, second) if random.random() < 0.25 and first.name != second.name else (first,))
    if shape == "ranking":
        return replace(query, sort=first, descending=random.random() < 0.75, asks_order=True)
    if shape == "top":
        limit = random.choice([1, 1, 3, 5] if groups[0].kind in ("entity", "month") else [1, 1, 2])
        return replace(query, measures=random.choice([(), (first,)]), sort=first, descending=random.random() < 0.85,
                       limit=limit, asks_order=limit > 1 and random.random() < 0.5)
    if shape == "by label" and random.random() < 0.2:
        least = random.choice([2, 3, 5, 10, 20])
        words = phrase("with at least {0} {1}|met minstens {0} {1}|ab {0} {1}", str(least), subject.words)
        return replace(query, having=Filter(words, (f"COUNT(*) >= {least}", f"COUNT(*) > {least - 1}"),
                                            (("boundary moved", f"COUNT(*) > {least}"),)))
    return query


def listed(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else phrase("{0} and {1}|{0} en {1}|{0} und {1}", parts[0], listed(parts[1:]))


def wording(random: Random, query: Query) -> str:
    groups, shown = [group.words for group in query.groups], [measure.words for measure in query.measures]
    scope = query.subject.words
    if query.filters:
        scope = phrase("{0} {1}", scope, listed([condition.words for condition in query.filters]))
    scope = phrase("for {0}|voor {0}|für {0}" if query.filters else "over all {0}|over alle {0}|über alle {0}", scope)
    if query.sort and query.limit:
        end = "highest|hoogste|höchsten" if query.descending else "lowest|laagste|niedrigsten"
        pattern = ("Which {1} has the {2} {3}, {4}?|Welke {1} heeft de {2} waarde voor {3}, {4}?|"
                   "{1} mit dem {2} Wert für {3}, {4}?" if query.limit == 1 else
                   "By {1}, give the {0} with the {2} {3}, {4}.|Geef naar {1} de {0} met de {2} waarde voor {3}, {4}.|"
                   "Nenne nach {1} die {0} mit dem {2} Wert für {3}, {4}.")
        text = phrase(pattern, str(query.limit), groups[0], end, query.sort.words, scope)
        text = phrase("{0} Include the figure.|{0} Geef ook de waarde.|{0} Bitte mit Wert." if shown else "{0}", text)
    elif not query.grouped:
        text = phrase("List the {0} {1}.|Toon {0} {1}.|Liste {0} {1} auf.", listed(groups + shown), scope)
    elif not shown:
        text = phrase("Show each distinct {0}, {1}.|Toon elke unieke {0}, {1}.|"
                      "Zeige {0} ohne Doppelte, {1}.", groups[0], scope)
    else:
        what = phrase("{0} by {1}|{0} per {1}|{0} je {1}", listed(shown), listed(groups)) if groups else listed(shown)
        lead = random.choice(["What is the {0}, {1}?|Wat is {0}, {1}?|Wie hoch ist {0}, {1}?",
                              "Show the {0}, {1}.|Toon {0}, {1}.|Zeige {0}, {1}.", "{0}, {1}."])
        text = phrase(lead, what, scope)
    if query.having:
        text = phrase("{0} Only those {1}.|{0} Alleen die {1}.|{0} Nur {1}.", text, query.having.words)
    if query.keeps_empty:
        text = phrase("{0} Include those with none.|{0} Ook die met nul.|{0} Auch die ohne.", text)
    if query.sort and query.asks_order:
        text = phrase(random.choice(["{0} Rank them by {1}, {2}.", "{0} Sort by {1}, {2}."]) +
                      "|{0} Sorteer op {1}, {2}.|{0} Nach {1} {2}.",
                      text, query.sort.words, random.choice(HIGHEST_FIRST if query.descending else LOWEST_FIRST))
    text = say(text, random.choices(["en", "nl", "de"], [8, 1, 1])[0])
    return text[0].upper() + text[1:]
