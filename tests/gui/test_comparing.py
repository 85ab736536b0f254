from dataclasses import replace

import pytest

from subtool.core.edits import by_hand, comments
from subtool.core.edits.tracks import start_translation
from subtool.core.model.cue import Cue
from subtool.formats.output import write_subtitles
from subtool.formats.project.project_file import save_project


@pytest.fixture
def corrected(programme):
    """A reviser's copy, with a word changed, a cue split, one removed, and a comment on the second part."""
    document = by_hand.set_text(programme, 1, "Nobody here believes <that>.")
    document = by_hand.split(by_hand.delete(document, [4]), 2, 26)
    return comments.comment_on(document, [3], "Too long as one.", "Reviser")


@pytest.fixture
def compared(editor, corrected, tmp_path):
    save_project(corrected, tmp_path / "revised.subtool")
    with editor.answering(tmp_path / "revised.subtool"):
        editor.press("Ctrl+K")
    editor.settle()
    editor.activate()
    return editor


def test_taking_each_change_by_keyboard_gives_the_other_version(compared, corrected):
    compared.press("Return", "Return", "Return")
    assert compared.cues == corrected.cues
    assert comments.comments_on(compared.session.document, compared.cues[3])[0].author == "Reviser"


def test_the_rest_leaves_out_what_was_kept(compared, programme, corrected):
    compared.press("Backspace")
    compared.do("take_rest")
    assert compared.cues == (*programme.cues[:2], *corrected.cues[2:])


def test_the_rest_leaves_a_cue_that_was_edited_since(compared):
    compared.session.edit("Type", by_hand.set_text(compared.session.document, 1, "Nobody believes it."))
    compared.do("take_rest")
    assert compared.texts[1] == "Nobody believes it."


def test_the_rest_of_a_translation_is_taken_though_its_template_is_typed_in_next(editor, tmp_path):
    cues = [Cue(3000 * at, 3000 * at + 2000, f"Line {at}.") for at in range(150)]
    document = start_translation(editor.session.document.with_cues(cues), "fr")
    mine, theirs = (
        document.with_cues(replace(cue, text=text) for cue in document.cues) for text in ("Un.", "Deux.")
    )
    save_project(theirs, tmp_path / "revised.subtool")
    editor.session.reset(mine)
    editor.window.comparing.compare_with(tmp_path / "revised.subtool")
    editor.settle()
    editor.session.edit("Switch", replace(editor.session.document, active=0))
    editor.window.commands["take_rest"].trigger()
    editor.session.edit("Type", by_hand.set_text(editor.session.document, 0, "Typed next."))
    editor.settle()
    template, translation = editor.session.document.tracks
    assert (template.cues[0].text, {cue.text for cue in translation.cues}) == ("Typed next.", {"Deux."})


def test_each_decision_is_an_undo_step(compared, programme):
    heading = compared.window.comparing.panel.heading
    compared.press("Return", "Backspace")
    left = [heading.text()[0]]
    for _ in range(2):
        compared.press("Ctrl+Z")
        left.append(heading.text()[0])
    assert left == ["1", "2", "3"] and compared.cues == programme.cues


def test_a_change_that_was_taken_can_be_given_back(compared, programme):
    compared.press("F4", "Return", "Shift+F4", "Backspace")
    assert compared.cues == programme.cues


def test_taking_a_time_keeps_words_that_were_typed_since(editor, programme, tmp_path):
    write_subtitles(by_hand.retime(programme, 1, 5000, 6800), tmp_path / "timed.srt")
    editor.window.comparing.compare_with(tmp_path / "timed.srt")
    editor.settle()
    editor.session.edit("Type", by_hand.set_text(editor.session.document, 1, "Nobody believes it."))
    editor.press("Return")
    assert editor.cues[1] == replace(
        programme.cues[1], end=6800, text="Nobody believes it.", edited=True, typed=True
    )


def test_the_change_list_runs_from_whichever_version_is_older(compared, tmp_path):
    with compared.answering("The Open One", tmp_path / "list.html"):
        compared.do("change_list")
    compared.settle()
    page = (tmp_path / "list.html").read_text("utf-8")
    assert "Cues merged" in page and "&lt;that&gt;.</del>" in page


def test_a_change_list_and_a_comparison_do_not_cancel_each_other(compared, programme, tmp_path):
    save_project(programme, tmp_path / "same.subtool")
    comparing = compared.window.comparing
    with compared.answering("The Open One", tmp_path / "list.html"):
        comparing.compare_with(tmp_path / "same.subtool")
        comparing.export()
    compared.settle()
    assert (tmp_path / "list.html").exists() and not comparing.panel.changes


def test_opening_another_programme_ends_the_comparison(compared, programme):
    compared.session.reset(programme)
    assert not compared.window.commands["next_change"].isEnabled()
    assert not compared.window.comparing.panel.isVisible()


def test_a_translation_is_revised_in_a_second_window_and_merged_back(editor, launch, tmp_path):
    editor.press("Ctrl+Shift+T")
    editor.fill(Translate="French")
    for text in ("Un an de travaux.", "Personne n'y crois."):
        editor.type(text)
        editor.press("Ctrl+U")
    save_project(editor.session.document, tmp_path / "copy.subtool")
    reviser = launch()
    reviser.open(tmp_path / "copy.subtool")
    reviser.press("Ctrl+J")
    reviser.fill(Cue="2")
    reviser.press("Return", "End", "Backspace", "Backspace")
    reviser.type("t.")
    reviser.press("Ctrl+Shift+B")
    reviser.fill(Text="Accord du verbe.", Your_name="Reviser")
    reviser.press("Ctrl+S")
    reviser.settle()
    editor.activate()
    with editor.answering(tmp_path / "copy.subtool"):
        editor.press("Ctrl+K")
    editor.settle()
    editor.activate()
    assert "Reviser: Accord du verbe." in editor.window.comparing.panel.list.html(0)
    editor.press("Return")
    assert editor.texts[1] == "Personne n'y croit."
    assert editor.session.document == reviser.session.document
