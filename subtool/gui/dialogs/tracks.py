"""Choosing among a recording's tracks, and among a script's columns."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from subtool.core.document import Document, Transcript
from subtool.core.errors import SubtoolError
from subtool.formats.transcripts.table import Table
from subtool.gui.dialogs.form import Form
from subtool.gui.translation import tr
from subtool.media.probe import Track

_PREVIEW_ROWS, _PREVIEW_WIDTH = 3, 28


def ask_track(
    parent: QWidget, title: str, tracks: Sequence[Track], current: int, take: Callable[[int], object]
) -> None:
    form = Form(parent, title)
    names = {str(number): f"{number + 1}: {track}" for number, track in enumerate(tracks)}
    choice = form.choice(tr("Track"), names, str(current))
    form.ask(lambda: take(choice.currentIndex()))


def with_audio_track(document: Document, track: int) -> Document:
    """What was heard in the other track is forgotten, so that Generate listens afresh."""
    if track == document.audio_track:
        return document
    transcript = document.transcript
    if transcript.recognised:
        transcript = Transcript()
    elif transcript.timing == "word":
        transcript = replace(transcript, timing="none", unwritten=())
    return replace(document, audio_track=track, transcript=transcript)


def ask_columns(parent: QWidget, table: Table, take: Callable[[list[str]], object]) -> None:
    form = Form(parent, tr("Script Columns"), tr("This script is a table. Say what each column holds."))
    roles = {"": tr("Leave out"), "speech": tr("Speech"), "speaker": tr("Speaker"), "time": tr("Time")}
    choices = []
    for number, role in enumerate(table.guess_columns()):
        cells = (" ".join(row[number].split())[:_PREVIEW_WIDTH] for row in table.rows[:_PREVIEW_ROWS])
        choices.append(form.choice(f"{number + 1}: {' / '.join(cells)}", roles, role))

    def apply() -> None:
        columns = [choice.currentData() for choice in choices]
        if "speech" not in columns:
            raise SubtoolError(tr("One column must hold the speech."))
        take(columns)

    form.ask(apply)
