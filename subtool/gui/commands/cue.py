"""Undo, and the commands that make, part, join and remove cues."""

from dataclasses import replace

from subtool.core import edits
from subtool.gui.commands.actions import SEPARATOR, Command, Commands
from subtool.gui.cues.textbox import TextBox
from subtool.gui.playback.player import Player
from subtool.gui.session import Session
from subtool.gui.translation import tr


def undo_commands(session: Session) -> Commands:
    return [
        Command("undo", tr("Undo"), session.undo, "Ctrl+Z", "undo-2", lambda: session.history.undo_label),
        Command(
            "redo",
            tr("Redo"),
            session.redo,
            "Ctrl+Shift+Z; Ctrl+Y",
            "redo-2",
            lambda: session.history.redo_label,
        ),
    ]


def cue_commands(session: Session, player: Player, text: TextBox) -> Commands:
    def insert() -> None:
        session.edit(tr("Insert"), edits.insert(session.document, player.position))
        text.setFocus()

    def delete() -> None:
        session.edit(tr("Delete"), edits.delete(session.document, session.selection))

    def split() -> None:
        session.edit(tr("Split"), edits.split(session.document, session.current, text.offset))

    def merge() -> None:
        """The selection and all between, or one cue with the next."""
        first, document = session.selection[0], session.document
        for _ in range(max(session.selection[-1] - first, 1)):
            document = edits.merge(document, first)
        session.edit(tr("Merge"), document)

    def locked() -> bool:
        return bool(session.cue and session.cue.locked)

    def lock() -> None:
        wanted = not locked()
        session.edit_selected(tr("Lock") if wanted else tr("Unlock"), lambda cue: replace(cue, locked=wanted))

    chosen = session.has_cue
    return [
        Command("insert", tr("Insert at Playhead"), insert, "Ctrl+Return; Ins", "plus"),
        Command("delete", tr("Delete"), delete, "Del; Ctrl+Shift+Del", "trash-2", chosen),
        Command("split", tr("Split at Cursor"), split, "Ctrl+Alt+V", "scissors", chosen),
        Command("merge", tr("Merge"), merge, "Ctrl+Shift+M", "merge", chosen),
        SEPARATOR,
        Command("lock", tr("Lock"), lock, "Ctrl+L", "lock", chosen, locked),
    ]
