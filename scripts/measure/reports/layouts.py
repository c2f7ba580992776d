"""The styles of report: prose, summary, bullets, sections, table and one-liner."""

from collections.abc import Callable

from .draft import CAPITAL
from .numbers import Form
from .series import Key, Series
from .statements import Statements

MOST_ROWS = 12
PERCENT = Form("percent", 1)


def sometimes(writer: Statements, kind: str, chance: float = 0.5) -> str:
    return writer.voice.any(kind) if writer.random.random() < chance else ""


def title(writer: Statements, series: Series, scoped: bool = False) -> str:
    voice = writer.voice
    words = voice.any("title", series.axis).format(m=voice.bare(series), one=voice.nouns(series)[0])
    return CAPITAL + words + voice.scope(series) * scoped


def listed(writer: Statements, lines: list[str]) -> str:
    mark = writer.random.choice("--*")
    return "\n".join(f"{mark} {line}" for line in lines)


def grid(writer: Statements) -> tuple[list[Series], list[str], list[Key]]:
    """Series that have the same keys, what tells them apart, and the keys."""
    plain = [series for series in writer.series if not series.summed]
    first = writer.random.choice(plain)
    alike = [series for series in plain if series.axis == first.axis and list(series.points) == list(first.points)]
    scoped = len({series.scope for series in alike}) > 1
    columns = [series for series in alike if not scoped or series.measure == first.measure][:6]
    heads = [writer.voice.name(series.scope) if scoped else CAPITAL + writer.voice.bare(series) for series in columns]
    return columns, heads, list(first.points)[:MOST_ROWS]


def forms_of(writer: Statements, columns: list[Series]) -> list[Form]:
    """Columns of one measure are written alike."""
    forms = {one.measure: writer.numbers.form(one.measure.unit, [value for other in columns if other.measure == one.measure
                                                                 for value in other.points.values()]) for one in columns}
    return [forms[series.measure] for series in columns]


def caption(writer: Statements, columns: list[Series]) -> str:
    return title(writer, columns[0], scoped=len({series.scope for series in columns}) == 1)


def prose(writer: Statements) -> list[str]:
    sentences = writer.several(writer.random.randint(3, 6))
    cut = 3 if len(sentences) > 4 else len(sentences)
    return [sometimes(writer, "opening", 0.3), " ".join(sentences[:cut]), " ".join(sentences[cut:]), sometimes(writer, "advice")]


def summary(writer: Statements) -> list[str]:
    writer.bold = True
    first, *rest = writer.several(writer.random.randint(4, 6)) or [""]
    heading, voice = writer.random.choice(["## {}", "### {}", "**{}**"]).format, writer.voice
    findings = [heading(voice.any("findings")), listed(writer, rest)] if rest else []
    return [heading(voice.any("summary")), first, *findings, heading(voice.any("next")), voice.any("advice")]


def bullets(writer: Statements) -> list[str]:
    columns, heads, keys = grid(writer)
    series, voice = columns[0], writer.voice
    if series.axis == "none" or writer.random.random() < 0.3:
        return [sometimes(writer, "opening"), listed(writer, writer.several(4, terse=True)), sometimes(writer, "offer")]
    forms = forms_of(writer, columns)
    line, lines = writer.random.choice(["**{}**: {}", "{}: {}", "**{}** – {}", "{} — {}"]), []
    shares = len(columns) == 1 and series.whole and series.measure.adds and min(series.points.values()) > 0
    for key in keys:
        cells = [writer.cell(one, key, form) for one, form in zip(columns, forms, strict=True)]
        if len(columns) > 1:
            cells = [f"{cell} {voice.at(one.scope)}" if series.scope != columns[-1].scope
                     else voice.amount(one, cell) for one, cell in zip(columns, cells, strict=True)]
        elif shares and series.axis == "label":
            percent = 100 * series.points[key] / sum(series.points.values())
            cells[0] += f" ({writer.numbers.figure(percent, 'percent', 'share', PERCENT)})"
        lines.append(line.format(CAPITAL + voice.name(key), ", ".join(cells)))
    falling = list(series.points.values()) == sorted(series.points.values(), reverse=True) and series.axis == "label"
    numbered = "\n".join(f"{place}. {text}" for place, text in enumerate(lines, 1))
    body = numbered if falling and len(heads) == 1 and writer.random.random() < 0.5 else listed(writer, lines)
    remarks = " ".join(writer.several(writer.random.randint(1, 2)))
    return [caption(writer, columns) + ":", body, remarks, sometimes(writer, "offer")]


def sections(writer: Statements) -> list[str]:
    """A heading or an outer bullet for each label, whose lines do not name it again."""
    columns, heads, keys = grid(writer)
    if len(columns) == 1 or columns[0].axis == "none":
        return bullets(writer)
    nested, blocks = writer.random.random() < 0.5, []
    forms = forms_of(writer, columns)
    for key in keys:
        lines = [f"{head}: {writer.cell(series, key, form)}" for head, series, form in zip(heads, columns, forms, strict=True)]
        name, body = CAPITAL + writer.voice.name(key), "\n".join(f"{'  ' * nested}- {line}" for line in lines)
        blocks.append(f"- **{name}**\n{body}" if nested else f"### {name}\n{body}")
    return ["## " + caption(writer, columns), ("\n" if nested else "\n\n").join(blocks),
            "## " + writer.voice.any("findings"), " ".join(writer.several(2))]


def table(writer: Statements) -> list[str]:
    columns, heads, keys = grid(writer)
    voice, numbers, random, first, last = writer.voice, writer.numbers, writer.random, columns[0], columns[-1]
    forms = forms_of(writer, columns)
    rows = [[CAPITAL + (voice.name(key) or voice.any("value")),
             *(writer.cell(series, key, form) for series, form in zip(columns, forms, strict=True))] for key in keys]
    complete, values = first.whole and len(keys) == len(first.points) > 1, list(first.points.values())
    if complete and first.measure.adds and random.random() < 0.6:
        totals = [numbers.figure(sum(series.points.values()), series.measure.unit, "total", form)
                  if series.measure.adds and series.whole else "" for series, form in zip(columns, forms, strict=True)]
        rows.append([f"**{text}**" if text else "–" for text in (voice.any("total row"), *totals)])
    extra: list[str] = []
    if first.axis == "label" and first.scope != last.scope:
        heads.append(voice.any("change column") + f" ({heads[0]} → {heads[-1]})" * (len(columns) > 2))
        extra = [writer.change(first, first.points[key], last.points[key], PERCENT) for key in keys]
    elif first.axis == "time" and len(columns) == 1 and complete:
        heads.append(voice.any("change column"))
        extra = ["–", *(writer.change(first, values[at - 1], values[at], PERCENT) for at in range(1, len(values)))]
    elif first.axis == "label" and complete and first.measure.adds and min(values) > 0:
        heads.append(voice.any("share column") + f" ({voice.bare(first)})" * (len(columns) > 1))
        extra = [numbers.figure(100 * value / sum(values), "percent", "share", PERCENT) for value in values]
        extra.append(numbers.write(100, PERCENT))
    if extra and random.random() < 0.7:
        rows = [[*row, cell] for row, cell in zip(rows, [*extra, "–"], strict=False)]
    rows.insert(0, [CAPITAL + voice.nouns(first)[0], *heads][:len(rows[0])])
    if first.axis == "none" or (len(keys) <= 6 and random.random() < 0.3):
        rows = [list(row) for row in zip(*rows, strict=True)]
        rows[0][0] = voice.any("metric") if first.scope == last.scope else ""
    lines = [f"| {' | '.join(row)} |" for row in rows]
    lines.insert(1, "|---|" + random.choice(["---:|", "---|"]) * (len(rows[0]) - 1))
    return [random.choice(["## {}", "**{}**", "{}:"]).format(caption(writer, columns)), "\n".join(lines),
            " ".join(writer.several(random.randint(1, 3))), sometimes(writer, "offer", 0.3)]


def one_liner(writer: Statements) -> list[str]:
    return writer.several(1, terse=True)


STYLES: dict[str, Callable[[Statements], list[str]]] = {
    "prose": prose, "summary": summary, "bullets": bullets, "sections": sections, "table": table, "one-liner": one_liner}
