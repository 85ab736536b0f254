"""Laying a translation on a template that has labels, colours, italics and dashes."""

from dataclasses import replace

import pytest

from subtool.core.edits.identifying import identify
from subtool.core.model.cue import Cue, Word
from subtool.core.model.document import Document
from subtool.core.model.looks import Speaker
from subtool.core.model.spans import Span
from subtool.core.progress import silent
from subtool.rules.guides import load_guide
from subtool.tasks import translating

SHARED, IN_FRENCH = "Is it far?\nTwenty miles.", "C'est loin ? Trente kilomètres."


@pytest.fixture
def template(settings):
    def template(*cues, guide="general"):
        cues = [Cue(0, 0, cue) if isinstance(cue, str) else cue for cue in cues]
        timed = [replace(cue, start=5000 * at, end=5000 * at + 4500) for at, cue in enumerate(cues)]
        speakers = Speaker("a", "Diane"), Speaker("b", "Sheila")
        document = Document.of(
            replace(settings, guide=load_guide(guide), language="en"), timed, speakers=speakers
        )
        return identify(document) if any(any(cue.speakers) for cue in cues) else document

    return template


@pytest.fixture
def lay(models):
    def lay(document, text, **options):
        translation = translating.translation_for(document, {"lang": "fr", **options})
        return translating.lay(translation, models, silent, text=text).document.cues

    return lay


@pytest.mark.parametrize("between", [" ", "\n"])
def test_a_label_stays_with_the_words_that_it_goes_with(template, lay, between):
    source = ["It's me, your brother.", "[narrator] She had not heard from him.", "[laughs] That is dear."]
    french = ["C'est moi, ton frère.", "[narrateur] Elle était sans nouvelles.", "[rit] Ça coûte cher."]
    assert [cue.text for cue in lay(template(*source), between.join(french))] == french


@pytest.mark.parametrize(("language", "label"), [("fr", "[musique]"), ("pl", "")])
def test_a_listed_sound_that_the_text_leaves_out_is_written_in_a_language_that_lists_it(
    template, lay, language, label
):
    source = template(Cue(0, 0, "[music]", kind="music", sound="music"), "It's me.", guide="netflix-sdh")
    assert lay(source, "C'est moi.", lang=language)[0].text == label


def test_a_speaker_keeps_a_line_though_the_label_was_not_translated(template, lay):
    source = template("[phone ringing]", "- Who is there?\n- [Ben] Your brother.")
    assert lay(source, "[sonnerie] Qui est là ? Ton frère.")[1].lines == ["- Qui est là ?", "- Ton frère."]


def test_one_speakers_italics_are_kept(template, lay):
    [cue] = lay(
        template(Cue(0, 0, "- Is it far?\n- Twenty miles.", spans=(Span(2, 12, "italic"),))), IN_FRENCH
    )
    assert [cue.text[span.start : span.end] for span in cue.spans] == ["C'est loin ?"]


def test_two_colours_keep_a_line_each(template, lay):
    [cue] = lay(template(Cue(0, 0, SHARED, spans=(Span(11, 24, "color", "#ffff00"),))), IN_FRENCH)
    assert (cue.text, cue.spans) == ("C'est loin ?\nTrente kilomètres.", (Span(13, 31, "color", "#ffff00"),))


def test_speakers_keep_their_colours(template, lay):
    brief = Cue(0, 0, "Is it far?", (Word("far", 0, 500),), speaker="a")
    source = template(brief, Cue(0, 0, "Twenty miles.", speaker="b"), guide="bbc")
    assert [bool(cue.spans) for cue in lay(source, IN_FRENCH)] == [True, False]


def test_dashes_take_the_place_of_colours_under_a_plain_guide(template, lay):
    [cue] = lay(
        template(Cue(0, 0, SHARED, line_speakers=("a", "b")), guide="bbc"), IN_FRENCH, guide="general"
    )
    assert cue.lines == ["- C'est loin ?", "- Trente kilomètres."]


def test_a_files_dash_at_each_change_is_kept(template, lay):
    source = template("- Children take the bus.", "Is it far?\n- Twenty miles.", guide="arcom")
    laid = lay(source, f"Les enfants prennent le bus. {IN_FRENCH}")
    assert [cue.text for cue in laid] == [
        "- Les enfants prennent le bus.",
        "C'est loin ?\n- Trente kilomètres.",
    ]


@pytest.mark.parametrize("guide", ["netflix-sdh", "arcom"])
def test_room_is_left_for_the_guides_label_or_dash(template, lay, guide):
    cues = Cue(0, 0, "Is it far?", speaker="a"), Cue(0, 0, "Children take the bus to school.", speaker="b")
    source = template(*cues, guide=guide)
    laid = lay(source, "C'est loin ? Les enfants vont à l'école en train.")
    assert laid[1].text.startswith(("[Sheila]", "- ")) and laid[1].cpl <= source.settings.guide.max_cpl


def test_a_mark_that_wrapping_put_on_the_next_line_stays_with_its_word(template, lay):
    laid = lay(template("Is it far?", "Twenty miles."), "C'est loin\n? Trente kilomètres.")
    assert [cue.text for cue in laid] == ["C'est loin ?", "Trente kilomètres."]
