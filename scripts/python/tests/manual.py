"""Reads the commands of a page of the manual, runs them, and holds them to what the page says. ARCHITECTURE.md has the rules."""

import os
import re
import subprocess
from dataclasses import dataclass

from measure.assay import ROOT

PIECE = re.compile(
    r"^```(?P<tag>[^\n]*)\n(?P<block>(?s:.*?))^```"
    r"|^(?P<commands>(?:    (?:\w+=\$\(|bin/)?(?:assay|curl|make) .*\n)+)"
    r"|^<!-- test: (?P<hidden>.*) -->"
    r"|^(?P<heading>#+ )",
    re.MULTILINE,
)
STATED_STATUS = re.compile(r"# exits with (\d+)")
# What differs from one run to the next.
VARYING = {r"\b\d+(\.\d+)? m?s\b": "TIME", r"\d{4}-\d\d-\d\d \d\d:\d\d(?!:)": "DATE AND TIME"}
PREAMBLE = """
set -o pipefail
trap 'kill $server 2>/dev/null' EXIT
serving() {
  [ -z "$server" ] || { kill "$server"; wait "$server" || return; }
  : >served; "$@" --addr "127.0.0.1:$PORT" >>served & server=$!
  until grep -q Serving served; do kill -0 "$server" || return; sleep 0.1; done
}
"""


@dataclass
class Example:
    """Commands that stand together, and the output that the page shows for one of them."""

    commands: list[str]
    shown: str | None = None


def examples_in(page):
    examples = []
    awaits_output = False
    for piece in PIECE.finditer(page):
        follows_at_once = page[: piece.start()].rstrip().rpartition("\n")[2].startswith("    ")
        if commands := piece["commands"] or piece["hidden"]:
            examples.append(Example([line.strip() for line in commands.splitlines()]))
            awaits_output = True
        elif awaits_output and (piece["tag"] in ("", "text") or piece["tag"] == "json" and follows_at_once):
            examples[-1].shown = piece["block"]
            awaits_output = False
        elif piece["heading"]:
            awaits_output = False
    return examples


def as_run(command):
    assert "||" not in command, f"{command} hides its exit status: end it with '# exits with 1' instead"
    command = command.removeprefix("bin/").replace("0.0.0.0", "127.0.0.1").replace("curl ", "curl --fail --no-progress-meter ")
    if re.search(r"\bserve\b", command):
        return "serving " + command
    return re.sub(r"^make ", f"make --dry-run -C '{ROOT}' ", command)


def run(commands, folder, **variables):
    """Runs commands in one shell, and returns the exit status of each and what it printed, errors included."""
    records = folder / "records"
    records.mkdir(exist_ok=True)
    steps = [f"{{ {as_run(command)}\n}} >'{records}/{i}' 2>&1; echo $?" for i, command in enumerate(commands)]
    path = os.pathsep.join([str(ROOT / "bin"), os.environ["PATH"]])
    usual = {"PATH": path, "PYTHONPATH": str(ROOT / "scripts/python"), "ASSAY_MODEL": "", "ASSAY_DIR": "", "no_proxy": "*"}
    shell = ["bash", "-c", PREAMBLE + "\n".join(steps)]
    done = subprocess.run(shell, cwd=folder, env=os.environ | usual | variables, stdout=subprocess.PIPE, text=True, timeout=300, check=False)
    statuses = done.stdout.split()
    assert len(statuses) == len(commands), f"the shell ended at {commands[len(statuses)]}"
    return [(int(status), (records / str(i)).read_text()) for i, status in enumerate(statuses)]


def steady(text):
    for pattern, word in VARYING.items():
        text = re.sub(pattern, word, text)
    return "".join(line.rstrip() + "\n" for line in text.strip("\n").splitlines())


def shows(shown, printed):
    """A … stands for any text within its line. On a line of its own, it stands for any number of lines. The closing hint may be left out."""
    if "\nNext: " not in shown:
        printed = re.sub(r"\nNext: .*\n$", "", printed)
    pattern = ""
    for line in steady(shown).splitlines():
        pattern += r"(.*\n)*?" if line.strip() == "…" else ".*".join(map(re.escape, line.split("…"))) + r"\n"
    return re.fullmatch(pattern, steady(printed)) is not None


def faults_of(examples, folder, **variables):
    """Returns where the commands do other than the page says."""
    outcomes = iter(run([command for example in examples for command in example.commands], folder, **variables))
    faults = []
    for example in examples:
        printed = []
        for command in example.commands:
            status, output = next(outcomes)
            printed.append(output)
            stated = STATED_STATUS.search(command)
            if status != (int(stated[1]) if stated else 0):
                faults.append(f"{command}\nexits with {status}, and prints:\n{output}")
        if example.shown is not None and not any(shows(example.shown, output) for output in printed):
            faults.append(f"{example.commands[-1]}\nis shown to print:\n{example.shown}\nbut prints:\n{''.join(printed)}")
    return faults
