"""Writes figures in a language's formats, each with false ones that no rounding explains."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from .draft import Draft
from .phrases import Voice

MONEY = {"en": ("${}", "${}", "${}", "€{}", "£{}", "{} USD"), "nl": ("€ {}", "€{}", "{} euro"),
         "de": ("{} €", "{} Euro", "{} EUR")}
MAGNITUDES = {"en": (("K", "M"), ("k", "M"), ("K", " million")), "nl": ((" duizend", " miljoen"), ("K", " mln")),
              "de": ((" Tsd.", " Mio."), (" Tausend", " Millionen"))}
FRACTIONS = (10, 20, 25, 100 / 3, 50, 200 / 3, 75)  # in percent, as phrases.txt lists them


@dataclass(frozen=True)
class Form:
    unit: str  # a measure's, or points or times
    places: int  # negative for tens, hundreds and so on
    scale: int = 1
    hedge: str = ""  # about, nearly or over

    def shown(self, value: float) -> float:
        return round(value / self.scale, self.places) * self.scale

    def belies(self, false: float, true: float) -> bool:
        """Zeros at the end may be rounding, and a hedge widens a figure further."""
        shown, step = self.shown(false), self.scale * 10.0 ** -self.places
        while shown and round(shown / step) % 10 == 0:
            step *= 10
        bound_holds = (self.hedge == "over" and shown < true) or (self.hedge == "nearly" and shown > true)
        slack = max(step, 0.15 * abs(true) * bool(self.hedge))
        return shown != 0 and shown * true >= 0 and not bound_holds and abs(shown - true) > slack


class Numbers:
    def __init__(self, voice: Voice, draft: Draft) -> None:
        self.voice, self.draft, self.random = voice, draft, voice.random
        self.money, self.magnitudes = self.random.choice(MONEY[voice.language]), self.random.choice(MAGNITUDES[voice.language])
        self.rounding = self.random.choice([0, 0.3, 0.6, 1])  # how often this writer shortens a figure

    def form(self, unit: str, values: Sequence[float], hedging: bool = False) -> Form:
        """One that suits all the values, such as a table's column."""
        least, short = min(map(abs, values)), self.random.random() < self.rounding
        power = math.floor(math.log10(least)) if least else 0
        if unit in ("percent", "points", "times", "number"):
            places = max(2 if unit == "number" else 1, 1 - power) - (short and power > 0)
            rounded = round(values[0], places) != values[0]
            return Form(unit, places, hedge="about" * (hedging and rounded and self.random.random() < 0.3))
        whole = all(value == round(value) for value in values)
        if not short or power < 3:
            places = 0 if whole or power >= 3 and self.random.random() < 0.4 else 2 if unit == "money" else 1
            return Form(unit, places, hedge="about" * (hedging and unit == "count" and not whole))
        scale = 10 ** 6 if power >= 6 else 1000 if unit == "money" and self.random.random() < 0.7 else 1
        places = self.random.choice([1, 2, 2]) - power + round(math.log10(scale))
        if scale > 1 and (not hedging or self.random.random() < 0.6):
            return Form(unit, max(places, 0), scale)
        if not hedging:
            return Form(unit, 0)
        gap = abs(Form(unit, places, scale).shown(values[0])) - abs(values[0])
        side = "nearly" if gap > 0 else "over" if gap < 0 else "about"
        return Form(unit, places, scale, self.random.choice(["about", "about", side]) if values[0] > 0 else "about")

    def write(self, value: float, form: Form, signed: bool = False) -> str:
        language = self.voice.language
        text = f"{abs(form.shown(value)) / form.scale:,.{max(form.places, 0)}f}"
        text = text if language == "en" else text.translate(str.maketrans(",.", ".,"))
        text += {1000: self.magnitudes[0], 10 ** 6: self.magnitudes[1]}.get(form.scale, "")
        units = {"money": self.money, "percent": "{} %" if language == "de" else "{}%", "points": self.voice.all("points")[0]}
        return ("-" if value < 0 else "+" * signed) + units.get(form.unit, "{}").format(text)

    def transposed(self, value: float, form: Form) -> float:
        step = form.scale * 10.0 ** -form.places
        digits = list(str(round(abs(value) / step)))
        if len(digits) > 1:
            at = self.random.randrange(min(len(digits) - 1, 3))
            digits[at:at + 2] = digits[at + 1], digits[at]
        return value if digits[0] == "0" else math.copysign(int("".join(digits)) * step, value)

    def figure(self, value: float, unit: str, kind: str, form: Form | None = None, *, signed: bool = False,
               others: dict[str, list[float]] | None = None, also_true: Sequence[float] = ()) -> str:
        """Others are values that it can be mixed up with, by kind of fault. No false figure is one of also_true."""
        form = form or self.form(unit, [value], hedging=not signed)
        hedge = self.voice.any(form.hedge) + " " if form.hedge else ""
        drawn = {kind: value * (1 + self.random.choice([-1, 1]) * self.random.uniform(0.08, 0.6)) or self.random.randint(3, 40)}
        if kind == "cell":
            drawn["transposed digits"] = self.transposed(value, form)
        drawn |= {name: self.random.choice(values) for name, values in (others or {}).items() if values}
        false = {name: hedge + self.write(wrong, form, signed) for name, wrong in drawn.items()
                 if all(form.belies(wrong, true) for true in (value, *also_true))
                 and not (unit == "percent" and kind != "change" and wrong > 100 >= value)}
        if signed and abs(form.shown(value)) >= 1:
            false["direction"] = self.write(-value, form, signed)
        return self.draft.claim(hedge + self.write(value, form, signed), false)

    def share(self, percent: float) -> str:
        near = [at for at, fraction in enumerate(FRACTIONS) if abs(percent / fraction - 1) < 0.04]
        if not near or self.random.random() < 0.4:
            return self.figure(percent, "percent", "share")
        words, about = self.voice.all("fractions"), self.voice.any("about")
        far = self.random.choice([at for at, fraction in enumerate(FRACTIONS) if abs(percent - fraction) > 14])
        return self.draft.claim(f"{about} {words[near[0]]}", {"share": f"{about} {words[far]}"})

    def times(self, ratio: float) -> str:
        whole, words, about = round(ratio), self.voice.all("multiples"), self.voice.any("about")
        if 2 <= whole <= 4 and abs(ratio / whole - 1) < 0.05:
            return self.draft.claim(f"{about} {words[whole - 2]}", {"ratio": f"{about} {words[whole]}"})
        return self.voice.any("times").format(self.figure(ratio, "times", "ratio"))

    def count(self, number: int) -> str:
        words = self.voice.all("numbers") if self.random.random() < 0.6 else []
        true, false = (words[n - 2] if 2 <= n < len(words) + 2 else str(n) for n in (number, number + self.random.randint(1, 3)))
        return self.draft.claim(true, {"count": false})
