"""The programme's less usual settings."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from subtool.core.errors import SubtoolError
from subtool.core.timecode import format_timecode, parse_fps, parse_timecode
from subtool.engine.breaks.choice import SEGMENTERS
from subtool.gui.dialogs.form import Form
from subtool.gui.dialogs.timing import rate_field
from subtool.gui.session import Session
from subtool.gui.translation import tr


def ask_programme(parent: QWidget, session: Session) -> None:
    before = session.document
    hint = tr("The engine never cuts or breaks a term in the word list, and the spell check accepts it.")
    form = Form(parent, tr("Programme Settings"), hint)
    terms = QPlainTextEdit("\n".join(before.settings.terms), tabChangesFocus=True)
    terms.setPlaceholderText(tr("One term a line"))
    form.add(tr("Word list"), terms)
    rate = rate_field(form, tr("Frame rate"), before.fps)
    start = form.line(tr("Start timecode"), format_timecode(before.start_timecode, before.fps))
    names = {name: name for name in SEGMENTERS}
    named = before.settings.segmenter in names
    segmenter = form.choice(tr("Segmenter"), names, before.settings.segmenter)
    trained = form.folder(tr("Trained segmenter"), "" if named else before.settings.segmenter, tr("None"))

    def apply() -> None:
        folder = trained.text().strip()
        if folder and not Path(folder).is_dir():
            raise SubtoolError(tr("There is no folder {path}.", path=folder))
        fps = parse_fps(rate.currentText())
        zero = parse_timecode(start.text(), fps) if start.isModified() else before.start_timecode
        document = replace(session.document, fps=fps, start_timecode=zero).with_settings(
            segmenter=str(Path(folder).resolve()) if folder else segmenter.currentData(),
            terms=tuple(dict.fromkeys(filter(None, map(str.strip, terms.toPlainText().splitlines())))),
        )
        session.edit(tr("Programme Settings"), document)

    form.ask(apply)
