import os
import re
from itertools import groupby
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "editor.md"
TABLE = re.compile(r"(?<=-->\n)(\|.*\n)*(?=<!-- end of keys)")


def test_the_manual_lists_every_key(user):
    commands, rows = user.window.commands, ["| Menu | Command | Keys |\n", "|---|---|---|\n"]
    keyed = [command for command in commands.commands.values() if command.keys]
    for menu, group in groupby(keyed, lambda command: commands.places[command.id]):
        for number, command in enumerate(group):
            keys = command.keys.replace("; ", " or ").replace("Return", "Enter")
            rows.append(f"| {menu * (number == 0)} | {commands.name(command.id)} | {keys} |\n")
    text = MANUAL.read_text("utf-8")
    if os.environ.get("UPDATE_DOCS"):
        MANUAL.write_text(text := TABLE.sub("".join(rows), text, count=1), "utf-8")
    assert TABLE.search(text)[0] == "".join(rows)
