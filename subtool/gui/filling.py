"""Filling a translation in the window: from a running text, or by a machine. Each is one undo step."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from subtool.core.model.document import Document
from subtool.gui.choices import describe
from subtool.gui.commands import needs
from subtool.gui.commands.actions import Command, Commands
from subtool.gui.dialogs.asking import file_to_write
from subtool.gui.dialogs.translation import ask_text, ask_translator
from subtool.gui.files.recent import usual_stem
from subtool.gui.i18n import counted, tr
from subtool.gui.jobs.engine import Engine, Work
from subtool.gui.preferences import Preferences
from subtool.gui.session import Session
from subtool.gui.widgets.notice import Notice
from subtool.gui.workspace import Workspace
from subtool.tasks import translating
from subtool.tasks.translating import Filled


class Filling:
    def __init__(
        self, session: Session, engine: Engine, views: Workspace, notice: Notice, preferences: Preferences
    ) -> None:
        self._session, self._engine, self._views = session, engine, views
        self._notice, self._preferences = notice, preferences

    @property
    def _window(self) -> QWidget:
        return self._notice.window()

    @property
    def _stem(self) -> Path:
        return usual_stem(self._session, self._preferences)

    def commands(self) -> Commands:
        job = partial(Command, enabled=needs.cues(self._session) & needs.rest(self._engine.jobs))
        return [
            Command(
                "sentences",
                tr("Export the Source as Sentences…"),
                self._export,
                enabled=needs.cues(self._session),
            ),
            job("lay", tr("Lay a Translation…"), self._lay, "Ctrl+Shift+L"),
            job("draft", tr("Machine Draft…"), self._draft, "Ctrl+Shift+D"),
        ]

    def _export(self) -> None:
        stem = self._stem.with_name(f"{self._stem.name}-{tr('sentences')}")
        if chosen := file_to_write(self._window, tr("Export"), stem, [(tr("Plain text"), ".txt")]):
            translating.write_sentences(self._session.document, str(chosen[0]))
            self._notice.tell(tr("Exported {path}.", path=chosen[0]))

    def _lay(self) -> None:
        def take(language: str, text: str) -> None:
            self._start(tr("Lay a Translation"), language, partial(translating.lay, text=text))

        usual = self._preferences.text("translation/language")
        ask_text(self._window, self._session.document, usual, str(self._stem.parent), take)

    def _draft(self) -> None:
        def take(language: str, model: str) -> None:
            self._preferences.put("translation/model", model)
            self._start(tr("Machine Draft"), language, partial(translating.draft, translator=model))

        usual, model = map(self._preferences.text, ("translation/language", "translation/model"))
        ask_translator(self._window, self._session.document, usual, model, take)

    def _start(self, label: str, language: str, work: Work[Filled]) -> None:
        """A new track is there while the job runs, so that it follows any edits of its template."""
        session, run = self._session, object()
        self._preferences.put("translation/language", language)
        ready = translating.translation_for(session.document, {"lang": language})
        if len(ready.tracks) > len(session.document.tracks):
            session.edit(label, ready, run)
        else:
            session.switch_track(ready.active)

        def done(base: Document, result: Filled) -> None:
            filled = translating.filled_now(session.document, result)
            session.edit(label, filled.document, run, follow=False)
            self._sum_up(filled.kept, result.other_language)

        self._notice.hide()
        self._engine.start(label, work, done)

    def _sum_up(self, kept: int, other_language: str) -> None:
        summary = self._session.findings.summary
        lines = [summary.line(counted)]
        if kept:
            lines.append(counted("Kept %n cue(s) that a person had written or passed.", kept))
        if other_language:
            doubt = tr(
                "The text reads as {found}, but was laid as {language}. Undo, or change the language.",
                found=describe("language", other_language)[0],
                language=describe("language", self._session.document.settings.language)[0],
            )
            self._notice.warn("\n".join([doubt, *lines]))
        elif summary.to_do():
            self._notice.advise("\n".join(lines), tr("Review…"), self._review)
        else:
            self._notice.tell("\n".join(lines))

    def _review(self) -> None:
        if self._session.document.template:
            self._views.tabs.bring(self._views.to_do)
