"""Printing figures, as the tables of scripts/README.md have them."""

import math


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def header(*titles: str, numeric: bool = True) -> None:
    row(*titles)
    print("|---|" + ("--:|" if numeric else "---|") * (len(titles) - 1), flush=True)


def share(part: int, whole: int) -> str:
    """With Wilson's 95% interval."""
    if whole == 0:
        return "none"
    z = 1.96
    middle = (part + z * z / 2) / (whole + z * z)
    half = z * math.sqrt(part * (whole - part) / whole + z * z / 4) / (whole + z * z)
    return f"{part} of {whole}, {part / whole:.1%} ({100 * max(middle - half, 0):.0f} to {100 * (middle + half):.0f})"
