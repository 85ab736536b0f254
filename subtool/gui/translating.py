"""The Translate menu: tracks, going through a translation, and filling it."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from subtool.core.checks.translation import TO_DO
from subtool.core.edits import tracks
from subtool.core.model.document import Pairs
from subtool.gui.commands import needs
from subtool.gui.commands.actions import SEPARATOR, Command, Commands, switch
from subtool.gui.dialogs.asking import ask
from subtool.gui.dialogs.translation import ask_glossary, ask_language, ask_two_tracks
from subtool.gui.files.exporter import Exporter
from subtool.gui.files.opener import Opener
from subtool.gui.files.recent import usual_stem
from subtool.gui.i18n import tr
from subtool.gui.preferences import Preferences
from subtool.gui.session import Session
from subtool.gui.widgets.notice import Notice
from subtool.gui.widgets.track_picker import track_names
from subtool.gui.workspace import Workspace
from subtool.tasks.translating import new_translation


class Translating:
    def __init__(self, session: Session, views: Workspace, notice: Notice, preferences: Preferences) -> None:
        self._session, self._views, self._notice, self._preferences = session, views, notice, preferences
        self._is_translation = needs.that(
            lambda: session.document.track.template is not None, tr("This track is not a translation")
        )
        self._has_source = self._is_translation & needs.cues(session)
        self._has_tracks = needs.that(lambda: len(session.document.tracks) > 1, tr("There is only one track"))
        session.held.connect(self._tell_of_ties)

    @property
    def _window(self) -> QWidget:
        return self._notice.window()

    def track_commands(self, opener: Opener) -> Commands:
        """Make the commands that add, choose and remove tracks."""
        session, several = self._session, self._has_tracks
        return [
            Command(
                "new_translation",
                tr("New Translation…"),
                self._new,
                "Ctrl+Shift+T",
                enabled=needs.cues(session),
            ),
            Command(
                "open_beside",
                tr("Open a Translation Beside…"),
                opener.choose_beside,
                enabled=needs.cues(session),
            ),
            Command("next_track", tr("Next Track"), self._next_track, "Ctrl+Shift+O", enabled=several),
            Command("remove_track", tr("Remove This Track…"), self._remove, enabled=several),
        ]

    def cue_commands(self) -> Commands:
        """Make the commands for going through a translation."""
        session, views = self._session, self._views
        on_cue, on_track = (
            partial(Command, enabled=is_on) for is_on in (self._has_source, self._is_translation)
        )
        return [
            on_cue("next_untranslated", tr("Next Untranslated Cue"), self._next_untranslated, "Ctrl+U"),
            on_cue("pass", tr("Pass and Go On"), self._pass, "Ctrl+Shift+Return"),
            on_cue("copy_source", tr("Copy the Source"), self._copy_source, "Ctrl+Shift+C"),
            on_cue("show_to_do", tr("To Do"), partial(views.tabs.bring, views.to_do), "Ctrl+Shift+U"),
            SEPARATOR,
            on_track("glossary", tr("Glossary…"), self._glossary),
            on_track(
                "tie", tr("Tie Times to the Template"), self._tie, checked=lambda: session.document.track.tied
            ),
            switch(self._preferences, "source_on_picture", tr("Source on the Picture")),
        ]

    def export_commands(self, exporter: Exporter) -> Commands:
        """Make the command that exports two tracks together."""

        def export(upper: int, lower: int) -> None:
            exporter.subtitles(tracks.bilingual(replace(self._session.document, active=upper), lower))

        return [
            Command(
                "export_bilingual",
                tr("Export Bilingual Subtitles…"),
                lambda: ask_two_tracks(self._window, self._session.document, export),
                enabled=self._has_tracks & needs.rest(exporter.subtitle_jobs),
            )
        ]

    def _new(self) -> None:
        def take(language: str) -> None:
            self._preferences.put("translation/language", language)
            self._session.edit(tr("New Translation"), new_translation(self._session.document, language))
            self._session.visit(0)
            self._views.tabs.bring(self._views.table)
            self._views.text.setFocus()

        ask_language(
            self._window, self._session.document, self._preferences.text("translation/language"), take
        )

    def _next_track(self) -> None:
        document = self._session.document
        self._session.switch_track((document.active + 1) % len(document.tracks))

    def _remove(self) -> None:
        document = self._session.document
        question = tr(
            "Remove the track “{name}”, with its cues?", name=track_names(document)[document.active]
        )
        if ask(self._window, question, tr("Remove")):
            self._session.edit(tr("Remove Track"), tracks.remove_track(self._session.document))

    def _go_on(self, kinds: Collection[str]) -> bool:
        """Go to the next cue of these kinds, round the end if need be. Return whether there is one."""
        session = self._session
        if not (indices := session.findings.having(kinds)):
            return False
        session.visit(next((index for index in indices if index > session.current), indices[0]))
        return True

    def _next_untranslated(self) -> None:
        if self._go_on({"untranslated"}):
            self._views.text.setFocus()
        else:
            self._notice.tell(tr("Every cue is translated."))

    def _pass(self) -> None:
        session = self._session
        session.edit(tr("Pass"), tracks.pass_cues(session.document, session.selection), follow=False)
        self._notice.hide()  # any count in it is out of date
        if not self._go_on(TO_DO):
            self._notice.tell(tr("Every cue is translated and passed."))

    def _copy_source(self) -> None:
        session = self._session
        session.edit(tr("Copy the Source"), tracks.copy_source(session.document, session.selection))

    def _glossary(self) -> None:
        def take(glossary: Pairs) -> None:
            self._session.edit(tr("Glossary"), self._session.document.with_track(glossary=glossary))

        folder = Path(usual_stem(self._session, self._preferences)).parent
        ask_glossary(self._window, self._session.document.track.glossary, str(folder), take)

    def _tie(self) -> None:
        document = self._session.document
        label = tr("Free the Times") if document.track.tied else tr("Tie Times to the Template")
        self._session.edit(label, tracks.set_tied(document, not document.track.tied), follow=False)

    def _free(self) -> None:
        if self._session.document.track.tied:
            self._tie()

    def _tell_of_ties(self) -> None:
        news = tr("This track’s times are tied to the template’s. Change them there, or free them.")
        self._notice.advise(news, tr("Free the Times"), self._free)
