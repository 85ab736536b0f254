"""Translating in the window: a second track beside its source."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

from subtool.core.edits.tracks import start_translation
from subtool.gui.cues.model import Column
from subtool.gui.files.journal import Journal, read_journal

FRENCH = "1\n00:00:01,000 --> 00:00:04,000\nLe conseil dit que les travaux prendront un an.\n"


@pytest.fixture
def translator(editor):
    editor.press("Ctrl+Shift+T")
    editor.fill(Translate="French")
    return editor


def test_one_track_shows_nothing_of_translating(editor):
    views = editor.views
    assert views.table.isColumnHidden(Column.SOURCE)
    assert not (editor.window.tracks.isVisible() or views.inspector.source.isVisible())


def test_the_source_is_in_the_table_and_above_the_text_box(translator, programme):
    table = translator.views.table
    shown = table.model().cells(0)[Column.SOURCE], translator.views.inspector.source.toPlainText()
    assert shown == (programme.cues[0].text,) * 2
    assert not table.isColumnHidden(Column.SOURCE)


def test_the_source_goes_on_the_picture_if_wanted(translator, programme):
    translator.type("Le conseil")
    translator.do("source_on_picture")
    assert [cue.text for cue in translator.views.picture.captions] == ["Le conseil", programme.cues[0].text]


def test_typing_leaves_the_template_as_it_was(translator, programme):
    translator.type("Le conseil")
    translator.press("Ctrl+Shift+O")
    assert translator.cues == programme.cues


def test_next_untranslated_passes_over_what_is_done(translator):
    for text in ("Un", "Deux"):
        translator.type(text)
        translator.press("Ctrl+U")
    translator.session.visit(0)
    translator.press("Ctrl+U")
    assert translator.session.current == 2


def test_the_panel_lists_what_is_left_and_shows_the_progress(translator):
    translator.type("Le conseil")
    translator.press("Ctrl+Shift+U")
    panel = translator.views.to_do
    assert (panel.indices, panel.progress.text()) == ([1, 2, 3, 4], "1 of 5 translated")


def test_each_track_has_its_own_guide(translator, programme):
    translator.pick("guide", "BBC")
    translator.press("Ctrl+Shift+O")
    assert translator.session.document.settings == programme.settings


def test_moving_a_tied_cue_offers_to_free_the_times(translator):
    translator.player.seek(1500)
    translator.press("F11")
    assert translator.cues[0].start == 1000
    translator.notice.button.click()
    translator.press("F11")
    assert translator.cues[0].start > 1000


def test_switching_tracks_is_no_edit(translator, tmp_path):
    translator.session.mark_safe(tmp_path / "two.subtool")
    translator.press("Ctrl+Shift+O")
    assert (translator.session.modified, translator.session.history.undo_label) == (False, "New Translation")


def test_work_in_a_track_that_is_not_shown_counts_as_unsaved(translator):
    translator.press("Ctrl+Shift+O")
    assert translator.session.modified


def test_a_draft_is_marked_until_it_is_passed(translator):
    document = translator.session.document
    translator.session.edit(
        "", document.with_cues(replace(cue, text="Oui", pending="draft") for cue in document.cues)
    )
    translator.press("Ctrl+Shift+Return")
    assert "4 drafts" in translator.window.status.summary.text()


def test_the_glossary_is_checked_as_you_type(translator):
    translator.do("glossary")
    form = translator.dialog()
    form.fields["Glossary"].setPlainText("council = mairie")
    form.accept()
    translator.activate()
    translator.type("Le conseil")
    assert "mairie" in translator.views.inspector.verdict.text()


def test_a_translation_opens_beside_the_programme(editor, tmp_path):
    (path := tmp_path / "fr.srt").write_text(FRENCH)
    with editor.answering(path):
        editor.do("open_beside")
    editor.settle()
    assert (editor.session.document.settings.language, len(editor.cues)) == ("fr", 5)


def test_two_files_opened_together_are_a_template_and_its_translation(user, tmp_path):
    (tmp_path / "en.srt").write_text(
        FRENCH.replace("Le conseil dit que les travaux prendront un an", "It is so")
    )
    (tmp_path / "fr.srt").write_text(FRENCH)
    user.open(tmp_path / "en.srt", tmp_path / "fr.srt")
    assert user.views.inspector.source.toPlainText() == "It is so."


def test_two_tracks_are_exported_together(translator, tmp_path):
    translator.type("Le conseil")
    translator.do("export_bilingual")
    form = translator.dialog()
    with translator.answering(tmp_path / "both.srt"):
        form.accept()
    assert "Le conseil\nThe council says" in (tmp_path / "both.srt").read_text()


def test_a_crash_loses_the_work_of_neither_track(translator, tmp_path):
    journal = Journal(tmp_path)
    for text in ("Le conseil", " Today."):
        translator.type(text)
        translator.press("Ctrl+Shift+O")
        journal.record(translator.session.document, None)
    assert read_journal(tmp_path)[0] == translator.session.document


def lay(user, text):
    user.press("Ctrl+Shift+L")
    form = user.dialog()
    form.fields["Translation"].setPlainText(text)
    if language := form.fields.get("Translate into"):
        language.setEditText("fr")
    form.accept()
    user.activate()


def test_a_translation_in_another_language_than_its_track_s_is_noted(editor):
    lay(editor, "Niemand im Tal glaubt daran. Die Brücke wird vielleicht nie wieder geöffnet werden.")
    editor.settle()
    assert editor.notice.text.startswith("The text reads as German, but was laid as French.")


def test_a_pasted_translation_is_laid_in_one_undo_step(editor, programme):
    lay(editor, "Personne dans la vallée n'y croit. Le pont pourrait ne jamais rouvrir.")
    editor.settle()
    assert [index for index, text in enumerate(editor.texts) if text] == [1, 4]
    editor.press("Ctrl+Z")
    assert editor.session.document == programme


def test_what_is_typed_while_a_translation_is_laid_stays(translator):
    lay(translator, "La mairie dit que les travaux prendront un an. Personne dans la vallée n'y croit.")
    translator.views.text.insertPlainText("Un an !")
    translator.settle()
    assert translator.texts == ["Un an !", "Personne dans la vallée n'y croit.", "", "", ""]


def test_a_machine_drafts_the_empty_cues(translator):
    translator.type("Un an.")
    translator.press("Ctrl+Shift+D")
    translator.fill(Model="google-t5/t5-small")
    translator.settle()
    assert [cue.pending for cue in translator.cues] == ["", *["draft"] * 4]


def test_one_enter_takes_a_half_typed_language(editor):
    editor.press("Ctrl+Shift+T")
    editor.dialog()
    editor.type("Germ")
    editor.press("Return")
    assert editor.session.document.settings.language == "de"


def test_to_do_is_not_painted_before_it_has_followed_a_change(editor, programme):
    document = start_translation(programme, "fr")
    editor.session.reset(document)
    editor.do("show_to_do")
    QApplication.processEvents()
    editor.views.to_do.list.viewport().update()
    editor.session.reset(document.with_cues([replace(document.cues[0], text="Un an.")]))
    assert editor.views.to_do.progress.text() == "1 of 1 translated" and not editor.views.to_do.indices
