"""Draws measures, each with its other spellings and the faults that it can have."""

from random import Random

from .query import Filter, Measure, Subject, phrase

AGGREGATES = {"SUM": ("total", "total {0}|totaal {0}|Summe {0}"), "AVG": ("avg", "average {0}|gemiddelde {0}|Durchschnitt {0}"),
              "MAX": ("max", "maximum {0}|maximum {0}|Maximum {0}"), "MIN": ("min", "minimum {0}|minimum {0}|Minimum {0}")}
NUMBER_OF = "number of {0}|aantal {0}|Anzahl {0}"


def count(subject: Subject) -> Measure:
    event = f"{subject.table}.id"
    faults = [("wrong column", f"COUNT({amount.sql})") for amount in subject.amounts if amount.nullable]
    faults += [("wrong aggregate", f"COUNT(DISTINCT {key})") for key in list(subject.joins.values())[:1]]
    return Measure(f"{subject.table[:-1]}_count", phrase(NUMBER_OF, subject.words), "whole",
                   ("COUNT(*)", f"COUNT({event})", f"COUNT(DISTINCT {event})", "COUNT(1)"), tuple(faults))


def aggregate(random: Random, subject: Subject, function: str) -> Measure:
    amount, other = random.sample(subject.amounts, 2)
    if random.random() < 0.5 and amount != subject.amounts[0]:
        amount, other = subject.amounts[0], amount
    sql, (prefix, words) = amount.sql, AGGREGATES[function]
    spellings = [f"{function}({value})" for value in (sql, amount.twin) if value]
    faults = [("wrong column", f"{function}({other.sql})"),
              ("wrong aggregate", f"{random.choice([name for name in AGGREGATES if name != function])}({sql})")]
    if function == "SUM":
        faults.append(("wrong aggregate", f"SUM(DISTINCT {sql})"))
    if function == "AVG":
        spellings.append(f"SUM({sql}) / NULLIF(COUNT({sql}), 0)")
        if amount.nullable:
            faults += [("wrong denominator", f"SUM({sql}) / COUNT(*)"), ("wrong denominator", f"AVG(COALESCE({sql}, 0))")]
    kind = "number" if function == "AVG" and amount.kind == "whole" else amount.kind
    return Measure(f"{prefix}_{amount.name}", phrase(words, amount.words), kind, tuple(spellings), tuple(faults))


def of_entities(random: Random, subject: Subject, taken: str) -> Measure:
    entities = [label for label in subject.labels if label.kind == "entity" and label.sql not in taken]
    if not entities:
        return count(subject)
    entity, amount = random.choice(entities), subject.amounts[0]
    distinct, total = (f"COUNT(DISTINCT {entity.twin})", f"COUNT(DISTINCT {entity.sql})"), f"SUM({amount.sql})"
    if random.random() < 0.6:
        words = phrase("number of different {0}s|aantal unieke waarden van {0}|Anzahl eindeutiger Werte von {0}", entity.words)
        return Measure(f"{entity.name}_count", words, "whole", distinct, (("DISTINCT lost", f"COUNT({entity.twin})"),))
    words = phrase("{0} per active {1} on average|{0} gemiddeld per actieve {1}|{0} im Schnitt je {1}",
                   amount.words, entity.words)
    return Measure(f"{amount.name}_per_{entity.name}", words, "money", tuple(f"{total} / NULLIF({n}, 0)" for n in distinct),
                   (("wrong denominator", f"{total} / NULLIF(COUNT(*), 0)"),
                    ("DISTINCT lost", f"{total} / NULLIF(COUNT({entity.twin}), 0)")))


def conditional(random: Random, subject: Subject, condition: Filter) -> Measure:
    """A share or a count of the events that meet a condition. Its words ask for neither a fraction nor a percentage."""
    test, those, amount = condition.spellings[0], phrase("{0} {1}", subject.words, condition.words), subject.amounts[0]
    counts = [f"COUNT(*) FILTER (WHERE {test})", f"SUM(CASE WHEN {test} THEN 1 ELSE 0 END)",
              f"COUNT(CASE WHEN {test} THEN 1 END)"]
    random.shuffle(counts)
    drawn = random.random()
    if drawn < 0.25:
        name, words, kind, spellings, faults = "matching", phrase(NUMBER_OF, those), "whole", counts, []
        faults.append(("wrong aggregate", f"COUNT(CASE WHEN {test} THEN 1 ELSE 0 END)"))
    elif drawn < 0.5:
        name, kind, part = f"{amount.name}_share", "share", f"SUM(CASE WHEN {test} THEN {amount.sql} ELSE 0 END)"
        words = phrase("share of {0} from {1}|aandeel in {0} van {1}|Anteil am {0} der {1}", amount.words, those)
        spellings = [f"{part} / SUM({amount.sql})",
                     f"COALESCE(SUM({amount.sql}) FILTER (WHERE {test}), 0) / NULLIF(SUM({amount.sql}), 0)"]
        faults = [("wrong aggregate", f"{counts[0]} / NULLIF(COUNT(*), 0)"),
                  ("wrong denominator", f"{part} / (SELECT SUM({amount.sql.split('.')[1]}) FROM {subject.table})")]
    else:
        name, words, kind = random.choice(["share", "rate"]), phrase("share of {0}|aandeel {0}|Anteil der {0}", those), "share"
        spellings = [f"{part} / NULLIF(COUNT(*), 0)" for part in counts] + [f"AVG(CASE WHEN {test} THEN 1 ELSE 0 END)"]
        others = [f"(SELECT COUNT(*) FROM {subject.table})", *(f"COUNT({a.sql})" for a in subject.amounts if a.nullable)]
        faults = [("wrong denominator", f"{counts[0]} / NULLIF({other}, 0)") for other in others]
    faults += [(fault, spellings[0].replace(test, wrong)) for fault, wrong in condition.faults]
    return Measure(name, words, kind, tuple(spellings), tuple(faults))
