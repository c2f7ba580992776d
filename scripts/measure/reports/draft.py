"""A report's text while it is written: each claim is a mark, which becomes its true words or one of its false ones."""

import re
from dataclasses import dataclass
from random import Random

CAPITAL, OPEN, CLOSE = "\x03", "\x04", "\x05"
MARK = re.compile("\x01(\\d+)\x02")


@dataclass(frozen=True)
class Fault:
    kind: str
    start: int
    end: int
    instead_of: str


def tidied(text: str) -> str:
    text = re.sub(f"(\\.[*{CLOSE}]*)\\.", r"\1", text)  # an abbreviation that ends a sentence takes no second full stop
    return re.sub(f"{CAPITAL}([*{CAPITAL}{OPEN}]*)(.?)", lambda found: found[1].replace(CAPITAL, "") + found[2].upper(), text)


class Draft:
    def __init__(self) -> None:
        self.claims: list[tuple[str, dict[str, str]]] = []

    def claim(self, true: str, false: dict[str, str]) -> str:
        """The false words are by kind of fault. Both may hold other claims."""
        self.claims.append((true, false))
        return f"\x01{len(self.claims) - 1}\x02"

    def within(self, text: str) -> list[int]:
        return [inner for number in map(int, MARK.findall(text)) for inner in (number, *self.within(self.claims[number][0]))]

    def spell(self, text: str, chosen: int = -1, kind: str = "") -> str:
        def words(mark: re.Match[str]) -> str:
            true, false = self.claims[int(mark[1])]
            return OPEN + self.spell(false[kind]) + CLOSE if int(mark[1]) == chosen else self.spell(true, chosen, kind)

        return MARK.sub(words, text)

    def finish(self, random: Random, text: str, faulty: bool) -> tuple[str, Fault | None]:
        """The kind is drawn before the place, or the many cells of a table would crowd out the rest."""
        places = [(kind, number) for number in self.within(text) for kind in self.claims[number][1]]
        if not faulty or not places:
            return tidied(self.spell(text)), None
        kinds = sorted({kind for kind, _ in places})
        kind = random.choices(kinds, [3 if kind in ("rank", "direction", "comparison") else 1 for kind in kinds])[0]
        chosen = random.choice([number for other, number in places if other == kind])
        before, wrong, after = re.split(f"[{OPEN}{CLOSE}]", tidied(self.spell(text, chosen, kind)))
        true = tidied(self.spell(self.claims[chosen][0]))
        return before + wrong + after, Fault(kind, len(before), len(before + wrong), true)
