"""Prints a result and its fix for a person to read."""

from ..assay import Json


def print_fix(title: str, result: Json) -> None:
    print(f"\n  {title}\n    {result['question']}")
    print(f"    expected: {result['expected_sql']}\n    answer:   {result['actual_sql']}")
    if not (fix := result.get("fix")):
        print(f"    {result['reason']}: {result['explanation']}")
        return
    print(f"    fix:      {fix['sql']}\n    {fix['summary']}")
    for edit in fix["edits"]:
        print(f"      {edit['kind']}: {edit['general']['before']} -> {edit['general']['after']}")
