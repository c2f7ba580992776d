"""Makes true statements about a series, each with the ways in which it can be false."""

import re
from itertools import pairwise
from statistics import mean

from .draft import CAPITAL, Draft
from .numbers import Form, Numbers
from .phrases import Voice
from .series import Key, Series

RANKS = {"top": [0], "top two": [0, 1], "top three": [0, 1, 2], "second": [1], "bottom": [-1], "extremes": [0, -1]}
KINDS = {"label": (*RANKS, "cell", "two cells", "total", "mean", "count", "share", "comparison", "comparison",
                   "against mean", "per"),
         "time": ("top", "bottom", "extremes", "cell", "two cells", "total", "mean", "share", "comparison", "change", "change",
                  "step", "step", "trend", "per"),
         "none": ("cell", "per")}
HEADLINES = {"label": ("top", "top two", "top three", "total"), "time": ("change", "change", "total", "top")}
PARTS = {"returned": "orders", "delayed": "shipments", "rejected": "claims", "cancelled": "bookings", "upgrades": "signups"}
Fields = dict[str, str]


def apart(one: float, other: float) -> bool:
    """Far enough not to pass for a tie."""
    return abs(one - other) > 0.02 * max(abs(one), abs(other))


class Statements:
    def __init__(self, voice: Voice, draft: Draft, series: list[Series]) -> None:
        self.voice, self.draft, self.series, self.random = voice, draft, series, voice.random
        self.numbers, self.bold = Numbers(voice, draft), False
        self.last: Series | None = None

    def siblings(self, series: Series) -> list[Series]:
        """The other measures of the same rows."""
        return [other for other in self.series if other.measure != series.measure and list(other.points) == list(series.points)
                and (other.scope, other.summed) == (series.scope, series.summed)]

    def cell(self, series: Series, key: Key, form: Form | None = None, named: bool = True) -> str:
        """Where the measure is not named, another column's value would be no clear fault."""
        unit = series.measure.unit
        beside = [other.points[key] for other in self.series if other != series and key in other.points
                  and other.measure.unit == unit and not other.summed and (series.axis != "time" or other.scope == series.scope)]
        others = {"another row": list(series.points.values()), "another column": beside * named}
        return self.numbers.figure(series.points[key], unit, "total" if series.summed else "cell", form, others=others,
                                   also_true=beside * (not named))

    def change(self, series: Series, before: float, after: float, form: Form | None = None) -> str:
        if series.measure.unit == "percent":
            return self.numbers.figure(after - before, "points", "change", signed=True)
        return self.numbers.figure(100 * (after / before - 1), "percent", "change", form, signed=True) if before > 0 else "–"

    def of_all(self, series: Series, keys: list[Key]) -> Fields:
        """The figures that need every row. A field that would not be true is left out, and with it its phrases."""
        values, unit, figure = list(series.points.values()), series.measure.unit, self.numbers.figure
        fields = {"n": self.numbers.count(len(values))} if series.ranked else {}
        if series.measure.adds:
            part = sum(series.points[key] for key in keys)
            fields |= {"together": figure(part, unit, "total")}
            if series.ranked:
                fields["total" if series.whole else "listed"] = figure(sum(values), unit, "total")
            if series.whole:
                fields |= {"mean": figure(mean(values), unit, "mean"), "all": self.voice.amount(series, fields["total"])}
            if series.whole and min(values) > 0 and 0 < len(keys) < len(values):
                fields |= {"share": self.numbers.share(100 * series.points[keys[0]] / sum(values)),
                           "joint_share": self.numbers.share(100 * part / sum(values))}
        return fields

    def of_two(self, series: Series, first: float, second: float) -> Fields:
        unit, figure, (low, high) = series.measure.unit, self.numbers.figure, sorted([first, second])
        fields = {"gap": figure(high - low, "points" if unit == "percent" else unit, "difference")}
        if unit != "percent" and low > 0:
            fields |= {"change": figure(abs(100 * (second / first - 1)), "percent", "change"),
                       "signed": self.change(series, first, second),
                       "less": figure(100 * (1 - low / high), "percent", "difference")}
            fields |= {"times": self.numbers.times(high / low)} if high > 1.5 * low else {}
            fields |= {"more": figure(100 * (high / low - 1), "percent", "difference")} if high < 2 * low else {}
        return fields

    def of_siblings(self, series: Series, key: Key) -> Fields:
        fields, value = {}, series.points[key]
        for other in self.siblings(series):
            fields["also"] = self.voice.amount(other, self.cell(other, key))
            if value > 0 and PARTS.get(other.measure.key) == series.measure.key:
                rate = 100 * other.points[key] / value
                fields |= {"part": fields["also"], "rate": self.numbers.figure(rate, "percent", "share")}
            if other.measure.key == "orders" and series.measure.key == "revenue" and other.points[key] > 0:
                fields["per_order"] = self.numbers.figure(value / other.points[key], "money", "ratio")
        return fields

    def fields(self, series: Series, keys: list[Key], named: bool) -> Fields:
        voice, scope, (one, many) = self.voice, self.voice.scope(series), self.voice.nouns(series)
        fields = {"m": voice.bare(series) + scope, "the": voice.subject(series) + scope, "one": one, "many": many, "scope": scope}
        for letter, key in zip("abc", keys, strict=False):
            name, figure = voice.name(key), self.cell(series, key, named=named)
            name, figure = (f"**{text}**" if self.bold and self.random.random() < 0.6 else text for text in (name, figure))
            fields |= {letter: name, f"at_{letter}": voice.at(key), f"v{letter}": figure,
                       f"has_{letter}": voice.amount(series, figure) + scope}
        fields |= self.of_all(series, keys) | (self.of_siblings(series, keys[0]) if keys else {})
        return fields | (self.of_two(series, series.points[keys[0]], series.points[keys[1]]) if len(keys) > 1 else {})

    def subjects(self, kind: str, series: Series) -> tuple[list[Key], list[Key]] | None:
        """What the statement is about, and what would make it false. None if it cannot be made."""
        points, keys = series.points, list(series.points)
        order, pair = sorted(keys, key=lambda key: -points[key]), self.random.sample(keys, min(2, len(keys)))
        if kind in RANKS:
            places = RANKS[kind]
            if not (series.whole if -1 in places else series.ranked) or len(keys) < max(3, len(places) + 1):
                return None
            true = [order[place] for place in places]
            if any(not apart(points[key], points[other]) for key in true for other in keys if other != key):
                return None
            at, other = self.random.randrange(len(true)), self.random.choice(order[-3:] if places == [-1] else order[:4])
            false = [other if key == true[at] else true[at] if key == other else key for key in true]
            # To "top the list" could also mean to stand in the first row, or to have the lowest churn.
            arguable = [[other_order[place] for place in places] for other_order in (order, keys, order[::-1])]
            return true, [] if false in arguable else false
        if kind in ("cell", "share", "per"):
            return pair[:1], []
        if len(keys) < 2:
            return None
        if kind in ("total", "mean", "count"):
            return [], []
        if kind == "against mean":
            return (pair[:1], []) if apart(points[pair[0]], mean(points.values())) else None
        moves = {(after > before) - (after < before) for before, after in pairwise(points.values())}
        if kind == "trend" and (len(keys) < 3 or not series.whole or moves not in ({1}, {-1})):
            return None
        if kind == "step":
            pair = list(self.random.choice([*pairwise(keys), (keys[-2], keys[-1])]))
        elif kind in ("change", "trend"):
            pair = [keys[0], keys[-1]]
        else:
            pair.sort(key=keys.index if kind == "two cells" else order.index)
        return (pair, pair[::-1] * (kind == "comparison")) if apart(points[pair[0]], points[pair[1]]) else None

    def fill(self, phrase: str, fields: Fields, rising: bool, kind: str) -> str:
        def word(choice: re.Match[str]) -> str:
            true, false = (choice[1], choice[2]) if rising else (choice[2], choice[1])
            return self.draft.claim(true, {"comparison" if kind == "against mean" else "direction": false})

        return CAPITAL + re.sub(r"<(.*?)/(.*?)>", word, phrase).replace(". {", f". {CAPITAL}{{").format_map(fields)

    def say(self, kind: str, series: Series, terse: bool = False) -> str:
        """Empty if the statement cannot be made."""
        subjects = self.subjects(kind, series)
        if subjects is None:
            return ""
        keys, false_keys = subjects
        facts = frozenset({series.axis, series.measure.unit, "sum" * series.measure.adds, "terse" if terse else "prose"})
        known, usable = self.fields(series, keys, True).keys(), []
        for phrase in self.voice.all(kind, facts):
            used = set(re.findall(r"\{(\w+)}", phrase))
            named = bool(used & {"m", "the", "has_a", "all", "per_order"})
            # A phrase may leave the measure out if there is no other, or if it goes on about the last one, with a figure.
            if used <= known and (named or len(self.series) == 1 or (self.last == series and "va" in used)):
                usable += [(phrase, named)] * (4 if terse and not phrase.endswith(".") else 1)
        if not usable:
            return ""
        phrase, named = self.random.choice(usable)
        self.last = None if re.search("{(also|part|per_order)}", phrase) else series
        values = [series.points[key] for key in keys]
        rising = values[0] > mean(series.points.values()) if kind == "against mean" else values[-1:] > values[:1]
        fields, false = self.fields(series, keys, named), {}
        if false_keys:
            wrong = self.fields(series, false_keys, named)
            false["rank" if kind in RANKS else "comparison"] = self.fill(phrase, fields | wrong, rising, kind)
        if kind == "two cells":
            swapped = {"a": fields["b"], "b": fields["a"], "at_a": fields["at_b"], "at_b": fields["at_a"]}
            if all(Form(series.measure.unit, 2, hedge="about").belies(*pair) for pair in (values, values[::-1])):
                false["swapped labels"] = self.fill(phrase, fields | swapped, rising, kind)
        return self.draft.claim(self.fill(phrase, fields, rising, kind), false)

    def several(self, count: int, among: list[Series] | None = None, terse: bool = False) -> list[str]:
        """Starts with a headline, and tends to stay with a series, as a writer does."""
        among = among or self.series
        series = among[0] if len(among) < 4 else self.random.choice(among)
        said: dict[tuple[str, int], str] = {}
        self.last = None
        for attempt in range(8 * count):
            opening = not said and attempt < 4 and series.axis != "none"
            kind = self.random.choice((HEADLINES if opening else KINDS)[series.axis])
            topic = ("top" if kind in RANKS and kind != "bottom" else "change" if kind == "trend" else kind, among.index(series))
            if topic not in said and (text := self.say(kind, series, terse)):
                said[topic] = text
            if len(said) == count:
                break
            if not opening and self.random.random() < 0.35:
                series = self.random.choice(among)
        return list(said.values())
