"""Makes whole reports from a seed."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from . import results
from .draft import Draft, Fault
from .glossary import LANGUAGES
from .layouts import STYLES
from .phrases import Voice
from .results import Result
from .series import series_of
from .statements import Statements

ATTEMPTS = 50


@dataclass(frozen=True)
class Report:
    id: str
    language: str
    style: str
    result: Result
    question: str
    text: str
    fault: Fault | None


def make(seed: int, number: int, given: Sequence[Result] = ()) -> Report:
    """Every other report has a fault. Each has a generator of its own, so it is the same whatever the count."""
    random, faulty = Random(f"{seed}-{number}"), number % 2 == 0
    language = random.choices(LANGUAGES, [70, 15, 15])[0]
    for _ in range(ATTEMPTS):
        result = random.choice(given) if given else results.draw(random, random.choice(["en", language]))
        series, draft = series_of(result), Draft()
        style, voice = random.choices(list(STYLES), [5, 4, 3, 2, 4, 2])[0], Voice(random, language, series)
        if style == "sections" and len(series) == 1:
            continue
        blocks = filter(None, STYLES[style](Statements(voice, draft, series)))
        text, fault = draft.finish(random, "\n\n".join(blocks), faulty)
        if text and bool(fault) == faulty:
            first = series[0]
            one, many = voice.nouns(first)
            question = voice.any("question", "top" if result.sql else first.axis)
            question = question.format(m=voice.bare(first), the=voice.subject(first), one=one, many=many, n=len(result.rows))
            return Report(f"r{number}", language, style, result, question, text, fault)
    raise SystemExit(f"FAILED: report {number} could not be written in {ATTEMPTS} attempts")
