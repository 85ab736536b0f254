"""A script laid out as a table: which column is which, and its rows as speeches."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from subtool.core.errors import SubtoolError
from subtool.formats.source import ROLES
from subtool.formats.transcripts.speeches import Speech
from subtool.formats.transcripts.stamps import read_stamp

__all__ = ["ROLES", "Table"]

_HEADINGS = {
    "speech": r"dialog(ue|o)?s?|speech|text[eo]?|audio|transcript(ion)?|narration|commenta(ry|ire)",
    "speaker": r"speakers?|characters?|name|who|role|voice|personnages?|locuteur|intervenant|sprecher|nom",
    "time": r"(time ?(code|stamp)?s?|tc|t/c|temps|zeit)( ?in)?|in|start",
}
_LONGEST_NAME = 30

Row = tuple[str, ...]


def _role_named(heading: str) -> str:
    return next((role for role, sign in _HEADINGS.items() if re.fullmatch(sign, heading.lower())), "")


def _is_heading(row: Row) -> bool:
    return any(map(_role_named, row)) and not any(map(read_stamp, row))


@dataclass(frozen=True, slots=True)
class Table:
    rows: tuple[Row, ...]  # all of one length

    def guess_columns(self) -> tuple[str, ...]:
        """Each column's role, or "" to leave it out. There is no "speech" where two could be it."""
        named = _is_heading(self.rows[0])
        roles = [_role_named(heading) * named for heading in self.rows[0]]
        roles = [role * (roles.index(role) == at) for at, role in enumerate(roles)]
        columns = [[cell for cell in column[named:] if cell] for column in zip(*self.rows, strict=True)]
        timed = [
            at for at, cells in enumerate(columns) if sum(map(bool, map(read_stamp, cells))) * 2 > len(cells)
        ]
        if timed and "time" not in roles:
            roles[timed[0]] = "time"
        worded = [
            at for at, cells in enumerate(columns) if re.search(r"[^\W\d]", "".join(cells)) and not roles[at]
        ]
        worded.sort(key=lambda at: -len("".join(columns[at])))
        names = [
            at
            for at in worded
            if all(len(cell) <= _LONGEST_NAME and cell[-1] not in ".?!" for cell in columns[at])
        ]
        prose = [at for at in worded if at not in names] or worded[:1]
        if "speech" not in roles and len(prose) == 1:
            roles[prose[0]] = "speech"
        names = [at for at in names if not roles[at]]
        if len(names) == 1 and not named:
            roles[names[0]] = "speaker"
        return tuple(roles)

    def speeches(self, columns: Sequence[str]) -> list[Speech]:
        if "speech" not in columns or len(columns) > len(self.rows[0]):
            first = ", ".join(f"“{' '.join(cell.split())[:20]}”" for cell in self.rows[0])
            raise SubtoolError(
                f"its table has {len(self.rows[0])} columns ({first}). "
                "Say what each holds, as in --columns time,speaker,skip,speech."
            )
        speeches = [Speech()]
        for number, row in enumerate(self.rows, 1):
            if row == self.rows[0] and _is_heading(row):  # perhaps again on each page
                continue
            cells = {
                role: [cell for cell, own in zip(row, columns, strict=False) if own == role] for role in ROLES
            }
            time = " ".join(cells["time"]).strip()
            if time and not read_stamp(time):
                raise SubtoolError(f"row {number}: “{time[:40]}” is not a time. Write it as 00:02:10.")
            speaker = " ".join(" ".join(cells["speaker"]).split()).rstrip(": ") or speeches[-1].speaker
            speeches.append(
                Speech(f"row {number}", speaker, read_stamp(time), "\n".join(cells["speech"]).split("\n"))
            )
        return speeches
