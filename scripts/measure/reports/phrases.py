"""Reads phrases.txt, and names measures and periods in a report's language."""

import re
from collections import defaultdict
from functools import cache
from pathlib import Path
from random import Random

from .glossary import ARTICLES, nouns, term
from .series import Key, Period, Series


@cache
def book() -> dict[tuple[str, str], list[tuple[set[str], str]]]:
    """By kind and language: the conditions of each phrase, and its text."""
    found: dict[tuple[str, str], list[tuple[set[str], str]]] = defaultdict(list)
    kind = ""
    for line in Path(__file__).with_name("phrases.txt").read_text(encoding="utf-8").replace("\n  ", " ").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            head, _, texts = line.partition(": ")
            language, *conditions = head.split()
            found[kind, language] += [(set(conditions), text) for text in texts.split(" | ")]
    return found


class Voice:
    """What stays the same throughout one report."""

    def __init__(self, random: Random, language: str, series: list[Series]) -> None:
        self.random, self.language = random, language
        years = {key.year for one in series for key in (*one.points, one.scope) if isinstance(key, Period)}
        self.with_year, self.short = len(years) > 1 or random.random() < 0.5, random.random() < 0.25

    def all(self, kind: str, facts: frozenset[str] = frozenset()) -> list[str]:
        return [text for conditions, text in book()[kind, self.language] if conditions <= facts]

    def any(self, kind: str, *facts: str) -> str:
        return self.random.choice(self.all(kind, frozenset(facts)))

    def name(self, key: Key) -> str:
        if isinstance(key, str):
            return key
        if key.grain in ("year", "day"):
            return f"{key.year}-{key.month:02}-{key.day:02}" if key.day else str(key.year)
        name = f"Q{key.quarter}" if key.quarter else self.all("short months" if self.short else "months")[key.month - 1]
        return f"{name} {key.year}" if self.with_year else name

    def at(self, key: Key) -> str:
        """Such as "in March" or "for Toys"."""
        if isinstance(key, str):
            return self.any("at", "label").format(key)
        ordinal = self.all("ordinals")[key.quarter - 1]
        return self.any("at", key.grain).format(self.name(key), ordinal=ordinal, year=key.year)

    def scope(self, series: Series) -> str:
        if series.summed:
            return " " + self.any("summed", series.axis)
        return " " + self.at(series.scope) if series.scope else ""

    def bare(self, series: Series) -> str:
        return term(series.measure.key, self.language)[1]

    def subject(self, series: Series) -> str:
        """The measure as the singular subject of a sentence."""
        article, noun = term(series.measure.key, self.language)
        return self.any("number of").format(noun) if series.measure.unit == "count" else f"{article} {noun}".strip()

    def amount(self, series: Series, figure: str) -> str:
        """Such as "27 orders" or "a churn rate of 4%"."""
        article, noun = term(series.measure.key, self.language)
        form = "count" if series.measure.unit == "count" else "sum" if series.measure.adds else "level"
        one = ARTICLES.get(article) or self.any("a")
        return self.any("amount", form).format(v=figure, m=noun, a="an" if one == "a" and re.match("[aeio]", noun) else one)

    def nouns(self, series: Series) -> tuple[str, str]:
        return nouns(series.noun, self.language)
