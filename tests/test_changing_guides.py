"""Taking somebody else's subtitles from one guide to another."""

from dataclasses import replace

import pytest

import subtool
from subtool.cli.main import main
from subtool.core.edits.identifying import label_for
from subtool.core.edits.styling import with_guide
from subtool.core.model.looks import Speaker
from subtool.rules.guides import load_guide

IN_COLOUR = """00:00:01,000 --> 00:00:04,000
Who is that?
<font color="#ffff00">It is me, your sister.</font>

00:00:05,000 --> 00:00:08,000
<font color="#ffff00">I have come a <i>very</i> long way.</font>

00:00:09,000 --> 00:00:12,000
<font color="#00ffff">Come in.</font> <font color="#00ff00">Thank you.</font>
"""
IN_WHITE = [
    "-Who is that?\n-It is me, your sister.",
    "I have come a very long way.",
    "-Come in.\n-Thank you.",
]


@pytest.fixture
def bbc(tmp_path):
    (tmp_path / "bbc.srt").write_text(IN_COLOUR)
    return tmp_path / "bbc.srt"


def styles(document):
    return {span.style for cue in document.cues for span in cue.spans}


def converted(path, guide):
    assert main(["convert", str(path), "--guide", guide, "-o", str(path.with_stem("out"))]) == 0
    return subtool.load(path.with_stem("out"))


each_way = pytest.mark.parametrize(
    "change",
    [
        converted,
        lambda path, guide: with_guide(subtool.load(path), load_guide(guide)),
        lambda path, guide: with_guide(with_guide(subtool.load(path), load_guide("bbc")), load_guide(guide)),
        lambda path, guide: subtool.fix(subtool.load(path), guide=guide),
    ],
)


@each_way
@pytest.mark.parametrize("guide", ["netflix", "netflix-sdh"])
def test_dashes_take_the_place_of_colours_that_the_guide_does_not_allow(bbc, change, guide):
    changed = change(bbc, guide)
    assert ([cue.text for cue in changed.cues], styles(changed)) == (IN_WHITE, {"italic"})


@each_way
@pytest.mark.parametrize(
    "text",
    [
        "Look at the\n<yellow house>",
        "We went to\n<Paris.>",
        "Ask for Mr. <Smith.>",
        "It is a well-\n<known fact.>",
        "He said no. <Never.> Not once.",
    ],
)
def test_colour_for_emphasis_makes_no_speaker(tmp_path, change, text):
    tagged = text.translate({ord("<"): '<font color="#ffff00">', ord(">"): "</font>"})
    (tmp_path / "a.srt").write_text(f"00:00:01,000 --> 00:00:04,000\n{tagged}\n")
    [cue] = change(tmp_path / "a.srt", "netflix").cues
    assert cue.text.split() == text.replace("<", "").replace(">", "").split() and len(cue.lines) <= 2


def test_a_guide_of_colours_keeps_one_that_runs_on_in_a_sentence(bbc):
    bbc.write_text(IN_COLOUR.replace("Who is that?", "I wonder if"))
    cue = with_guide(subtool.load(bbc), load_guide("bbc")).cues[0]
    assert cue.spans == subtool.load(bbc).cues[0].spans


def test_a_locked_cue_gains_no_dashes_for_its_colours(bbc):
    opened = subtool.load(bbc)
    locked = opened.with_cues(replace(cue, locked=True) for cue in opened.cues)
    changed = with_guide(locked, load_guide("netflix"))
    assert [cue.text for cue in changed.cues] == [cue.text for cue in opened.cues]


def test_captioning_afresh_keeps_those_speakers_apart(bbc):
    captioned = subtool.caption(subtool.load(bbc), guide="netflix", wording="verbatim")
    lines = [line.lstrip("-") for cue in captioned.cues for line in cue.lines]
    assert ({"Who is that?", "Come in."} <= set(lines), styles(captioned)) == (True, {"italic"})


def test_checking_reports_them(bbc):
    found = subtool.check(subtool.load(bbc), guide="netflix")
    assert "colour" in {violation.kind for violation in found}


@pytest.mark.parametrize("guide", ["general", "ard-zdf"])
def test_a_guide_that_allows_them_keeps_them(bbc, guide):
    assert "color" in styles(converted(bbc, guide))


@pytest.mark.parametrize(
    ("in_a_file", "label"),
    [
        ("NARRATOR", "[narrator] "),
        ("Narrator", "[narrator] "),
        ("OLD MAN 2", "[old man 2] "),
        ("Woman on TV", "[woman on TV] "),
        ("POLICE OFFICER", "[police officer] "),
        ("NARRATRICE", "[narratrice] "),
        ("ERZÄHLER", "[Erzähler] "),
        ("MUM", "[Mum] "),
        ("JUDGE JUDY", "[Judge Judy] "),
        ("OFFICER YOUNG", "[Officer Young] "),
        ("DETECTIVE LITTLE", "[Detective Little] "),
        ("Doctor Le", "[Doctor Le] "),
        ("Professor An", "[Professor An] "),
        ("Doctor Au", "[Doctor Au] "),
        ("CAPTAIN FARMER", "[Captain Farmer] "),
        ("DETECTIVE SERGEANT", "[detective sergeant] "),
        ("OFFICER A", "[officer A] "),
        ("OFFICER 2 ON RADIO", "[officer 2 on radio] "),
        ("VOICE OVER", "[voice over] "),
        ("Young", "[Young] "),
        ("DIANE", "[Diane] "),
    ],
)
def test_a_label_that_is_no_name_is_in_lower_case(in_a_file, label):
    assert label_for(Speaker(in_a_file, in_a_file), load_guide("netflix-sdh")) == label


@pytest.mark.parametrize(("typed", "label"), [("Narrator", "(narrator)\n"), ("Captain", "(Captain)\n")])
def test_a_typed_one_keeps_its_capital_if_it_may_be_a_name(typed, label):
    assert label_for(Speaker("Speaker 1", typed), load_guide("dcmp")) == label
