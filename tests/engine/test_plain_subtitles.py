"""Turning closed captions into plain subtitles."""

from dataclasses import replace

import pytest

from subtool import api
from subtool.core.edits.identifying import identify
from subtool.core.edits.styling import mark
from subtool.core.model.cue import Cue
from subtool.core.model.document import Document
from subtool.core.model.looks import Speaker
from subtool.core.model.sound import Sound
from subtool.engine.sounds.proposing import with_labels
from subtool.rules.guides import load_guide
from subtool.tasks.converting import plain_subtitles
from subtool.tasks.options import configure

GUIDES = ["netflix-sdh", "bbc", "arcom", "ard-zdf", "dcmp"]


@pytest.fixture(params=GUIDES)
def captions(request, settings):
    cues = [
        Cue(4000, 6000, "Hello?", speaker="a"),
        Cue(6100, 8000, "It's me.", speaker="b"),
        Cue(8100, 11_000, "- Who?\n- Your sister.", line_speakers=("a", "b")),
    ]
    chosen = replace(settings, guide=load_guide(request.param), language="en")
    document = identify(Document.of(chosen, cues, speakers=(Speaker("a", "Diane"), Speaker("b", "Sheila"))))
    return with_labels(document, [Sound(0, 2000, "phone", True), Sound(12_000, 16_000, "music", True)])


def said(document):
    return [[line.lstrip("- ") for line in cue.lines] for cue in document.cues]


def stripped(folder, *texts):
    cues = (f"00:00:0{at},000 --> 00:00:0{at},900\n{text}\n\n" for at, text in enumerate(texts))
    (folder / "captions.srt").write_text("".join(cues), "utf-8")
    return [
        cue.text
        for cue in plain_subtitles(api.load(folder / "captions.srt").with_settings(language="en")).cues
    ]


def assert_plain(document):
    assert said(document) == [["Hello?"], ["It's me."], ["Who?", "Your sister."]]
    assert [cue.lines[-1][0] for cue in document.cues] == ["H", "I", "-"]
    assert not any(cue.spans for cue in document.cues)


def test_sounds_labels_and_colours_go_and_two_speakers_have_dashes(captions):
    assert_plain(plain_subtitles(captions))


def test_they_do_not_come_back_with_the_next_edit(captions):
    assert_plain(identify(plain_subtitles(captions)))


def test_they_go_from_a_file_too(captions, tmp_path):
    api.save(captions, tmp_path / "captions.srt")
    options = {"guide": captions.settings.guide.name, "lang": "en"}
    assert_plain(plain_subtitles(configure(options, api.load(tmp_path / "captions.srt"))))


def test_a_lyric_stays(captions):
    lyric = mark(Cue(20_000, 23_000, "Row your boat"), "music", captions.settings.guide)
    assert plain_subtitles(captions.with_cues([lyric])).cues[0].text == "♪ Row your boat ♪"


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("MAN: Get down!", "Get down!"),
        ("ANNA (ON RADIO): Come in.\nBEN: I hear you.", "- Come in.\n- I hear you."),
        ("- DR. QUINN: Sit.\n- Where?", "- Sit.\n- Where?"),
        (">> Good evening.", "Good evening."),
        ("Get down! WOMAN: No!", "- Get down!\n- No!"),
        ("MAN: Get down, all\nof you! OLD WOMAN: No!", "- Get down, all of you!\n- No!"),
        ("What are you-- ANNA: Quiet.", "- What are you--\n- Quiet."),
        ("[laughs] WOMAN: Really?", "Really?"),
        ("JOHN: GET DOWN!", "GET DOWN!"),
        ("TV: And now the news.", "And now the news."),
        ("NASA (ON RADIO): Go ahead.", "Go ahead."),
        ('<font color="yellow">Who?</font> Your sister.', "- Who?\n- Your sister."),
        ('It was a\n<font color="yellow">very</font> big dog.', "It was a\nvery big dog."),
        ('Look at the\n<font color="yellow">yellow house</font>', "Look at the\nyellow house"),
        ('He said no. <font color="yellow">Never.</font> Not once.', "He said no. Never. Not once."),
        ('Who?\n<font color="yellow">[laughs] Your sister.</font>', "- Who?\n- Your sister."),
        *(
            (text, text)
            for text in (
                "NASA: the agency that did it.",
                "One word. NATO: It kept the peace.",
                "I worked at\nIBM: Nobody was fired.",
                "CNES : Quatre lettres de trop.",
                "I told the WOMAN: Go.",
            )
        ),
        ("♪♪", None),
        ("♪ [jazz playing] ♪", None),
        ("[sighs] I said [bleep] off.", "I said [bleep] off."),
        ("[beep] Leave a message.", "Leave a message."),
        ("(dog barks)", None),
        ("(whispering) Don't move.", "Don't move."),
        ("It was late.\n(sighs)", "It was late."),
        ("- Come here.\n- (dog barks)", "Come here."),
        ("Take two\n(not three)", "Take two\n(not three)"),
        ("(a) is the answer.", "(a) is the answer."),
        ("* Tür knallt *", None),
        *(
            (text, text)
            for text in ("Remember: no fires.", "OK: let's go.", "HE SAID: GO.", "Paris: a love story.")
        ),
        *((text, text) for text in ("MUSIC", "It ends at 10:30.", "*Never* again")),
    ],
)
def test_what_other_programs_write(tmp_path, text, plain):
    assert stripped(tmp_path, text) == ([plain] if plain else [])


@pytest.mark.parametrize(
    ("texts", "last"),
    [
        (["MAN: Who goes?", "KOWALSKI: I do."], "I do."),
        (["MAN: Who goes?", "NASA: That is who."], "NASA: That is who."),
        (["MAN: Ask the CNES.", "CNES: Four letters."], "CNES: Four letters."),
        (["NASA: Go ahead.", "Thanks.", "NASA: You are go."], "You are go."),
    ],
)
def test_the_rest_of_the_file_says_whether_capitals_are_a_label(tmp_path, texts, last):
    assert stripped(tmp_path, *texts)[-1] == last


def test_a_spoken_aside_that_goes_on_from_the_cue_before_stays(settings):
    cues = [Cue(0, 2000, "Take two"), Cue(2100, 4000, "(not three)")]
    assert said(plain_subtitles(Document.of(settings, cues))) == [["Take two"], ["(not three)"]]
