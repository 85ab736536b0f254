"""How each guide shows who speaks, and how that follows every edit."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from unittest.mock import Mock

import pytest

from subtool.core.checks.summary import kept_words
from subtool.core.edits import by_hand, casting, identifying, styling
from subtool.core.edits.identifying import identify, kept_up, speaker_colours
from subtool.core.edits.moving import move_word
from subtool.core.edits.rebase import rebase
from subtool.core.edits.speakers import with_speaker_table
from subtool.core.errors import SubtoolError
from subtool.core.model.cue import Cue
from subtool.core.model.document import Document, Transcript
from subtool.core.model.looks import is_a_name
from subtool.core.text.looks import without_looks
from subtool.core.text.spoken import is_reworded, shown_words
from subtool.core.text.words import split_words, spread_times
from subtool.formats.project.project_file import save_project
from subtool.formats.timed import settle
from subtool.rules.guides import default_settings, load_guide

YELLOW, CYAN = "#ffff00", "#00ffff"
GUIDES = ("general", "netflix-sdh", "bbc", "arcom", "dcmp")
CALL = ("Anna: Is it late?", "Ben: Not yet.", "Ben: We have an hour.", "Anna: Good.")


def talk(guide, *lines, every=3000):
    """A cue for each "Name: speech", with its spoken words."""
    said = []
    for at, line in enumerate(lines):
        name, _, text = line.partition(": ")
        words = spread_times(split_words(text), at * every, at * every + 100 * len(text))
        said.append((name, text, [replace(word, speaker=name) for word in words]))
    words = settle(word for _, _, own in said for word in own)
    left = iter(words)
    cues = [
        Cue(own[0].start, own[0].start + 2500, text, tuple(next(left) for _ in own), speaker=name)
        for name, text, own in said
    ]
    settings = replace(default_settings(), guide=load_guide(guide), language="en")
    return identify(with_speaker_table(Document.of(settings, cues, Transcript(words, "word"))))


def texts(document):
    return [cue.text for cue in document.cues]


def styled(cue, style, value=""):
    return [
        cue.text[span.start : span.end] for span in cue.spans if (span.style, span.value) == (style, value)
    ]


def typing(document, index, text):
    return kept_up(document, by_hand.set_text(document, index, text))


@pytest.mark.parametrize(
    ("guide", "shown"),
    [
        ("general", ["Is it late?", "Not yet.", "We have an hour.", "Good."]),
        ("netflix-sdh", ["[Anna] Is it late?", "[Ben] Not yet.", "We have an hour.", "Good."]),
        ("arcom", ["Is it late?", "- Not yet.", "We have an hour.", "- Good."]),
        ("dcmp", ["(Anna)\nIs it late?", "(Ben)\nNot yet.", "We have an hour.", "(Anna)\nGood."]),
    ],
)
def test_each_guide_shows_speakers_its_own_way(guide, shown):
    assert texts(talk(guide, *CALL)) == shown


def test_a_voice_that_returns_after_long_is_named_again():
    assert texts(talk("netflix-sdh", *CALL, every=15_000))[2:] == ["We have an hour.", "[Anna] Good."]


def test_the_main_voice_is_white():
    assert [styled(cue, "color", YELLOW) for cue in talk("bbc", *CALL).cues] == [
        ["Is it late?"],
        [],
        [],
        ["Good."],
    ]


def test_six_speakers_share_four_colours_with_no_two_neighbours_alike():
    order = "ABACADAEBECEDEFAFBF"
    document = talk("bbc", *(f"{name}{name.lower()}: Well then." for name in order))
    colours = speaker_colours(document)
    assert all(colours[one.speaker] != colours[other.speaker] for one, other in pairwise(document.cues))


def test_neighbours_who_must_share_a_colour_get_a_dash():
    document = casting.change_speaker(talk("bbc", *CALL), "Anna", colour=CYAN)
    assert texts(casting.change_speaker(document, "Ben", colour=CYAN))[1] == "- Not yet."


@pytest.mark.parametrize("label", ["Speaker 2", "SPEAKER_00", "spk_1", "B", "S2", "Channel 1 Speaker A", "3"])
def test_a_numbered_voice_is_never_shown(label):
    assert texts(talk("netflix-sdh", "Anna: Hello.", f"{label}: Hello.")) == ["[Anna] Hello.", "Hello."]


@pytest.mark.parametrize("name", ["Al", "Sam", "Man 2", "Speaker Pelosi", "李", "Chi"])
def test_a_short_name_is_still_a_name(name):
    assert is_a_name(name)


def test_a_script_s_capitals_do_not_reach_a_label():
    assert texts(talk("netflix-sdh", "DR. O'NEIL: Hello.")) == ["[Dr. O'Neil] Hello."]


def test_a_label_that_the_text_has_is_not_doubled():
    assert texts(talk("netflix-sdh", "Anna: [Anna whispers] Hello.")) == ["[Anna whispers] Hello."]


def test_a_label_is_no_change_of_wording():
    cue = talk("netflix-sdh", *CALL).cues[0]
    assert (is_reworded(cue), kept_words(cue)) == (False, 3)


def test_renaming_reaches_every_label():
    renamed = casting.rename_speaker(talk("dcmp", *CALL), "Anna", "{Mrs} Roy")
    assert texts(renamed)[::3] == ["({Mrs} Roy)\nIs it late?", "({Mrs} Roy)\nGood."]


def test_two_with_one_name_become_one():
    merged = casting.rename_speaker(by_hand.merge(talk("netflix-sdh", *CALL), 0), "Ben", "anna")
    assert texts(merged)[0] == "[Anna] Is it late?\nNot yet."
    assert {(word.speaker, word.turn) for word in merged.transcript.words} == {("Anna", False)}


@pytest.mark.parametrize(
    ("guide", "shown"),
    [
        ("netflix-sdh", "-[Anna] Is it late?\n-[Ben] Not yet."),
        ("bbc", "Is it late?\nNot yet."),
        ("arcom", "Is it late?\n- Not yet."),
    ],
)
def test_a_merged_cue_has_a_line_for_each_speaker(guide, shown):
    assert texts(by_hand.merge(talk(guide, *CALL), 0))[0] == shown


def test_a_split_never_parts_a_label_from_its_words():
    assert texts(by_hand.split(talk("netflix-sdh", *CALL), 0, len("[Anna]")))[:2] == ["[Anna] Is", "it late?"]


def test_a_label_passes_on_when_its_cue_is_deleted():
    assert texts(by_hand.delete(talk("netflix-sdh", *CALL), [1]))[1] == "[Ben] We have an hour."


def test_a_typed_cue_keeps_a_label_that_follows_the_name():
    document = typing(talk("netflix-sdh", *CALL), 0, "[Anna] Is it so late?")
    assert texts(casting.rename_speaker(document, "Anna", "Ann"))[0] == "[Ann] Is it so late?"


@pytest.mark.parametrize(("own", "renamed"), [("[Ben whispers]", "[Bo whispers]"), ("BEN:", "BO:")])
def test_a_label_that_was_typed_follows_the_name(own, renamed):
    document = typing(talk("netflix-sdh", *CALL), 2, f"{own} We have an hour, Ben.")
    assert texts(casting.rename_speaker(document, "Ben", "Bo"))[2] == f"{renamed} We have an hour, Ben."


def test_the_labels_of_opened_subtitles_stay_where_they_are():
    opened = talk("general", "Ben: Not yet.", "Ben: [Ben] We have an hour.")
    assert texts(styling.with_guide(opened, load_guide("netflix-sdh"))) == texts(opened)


def test_a_label_that_was_deleted_stays_away():
    document = typing(talk("netflix-sdh", *CALL), 0, "Is it late?")
    assert texts(by_hand.split(casting.rename_speaker(document, "Anna", "Ann"), 0, 5))[:2] == [
        "Is it",
        "late?",
    ]


@pytest.mark.parametrize(
    ("guide", "style", "value"), [("netflix-sdh", "italic", ""), ("arcom", "color", YELLOW)]
)
def test_off_screen_reaches_a_line_of_a_shared_cue(guide, style, value):
    document = casting.change_speaker(by_hand.merge(talk(guide, *CALL), 0), "Ben", role="off_screen")
    assert [part.lstrip("- ") for part in styled(document.cues[0], style, value)] == ["Not yet."]


def test_one_cue_of_an_off_screen_speaker_may_be_on_screen():
    document = casting.change_speaker(talk("netflix-sdh", *CALL), "Ben", role="off_screen")
    seen = styling.mark(document.cues[1], "on_screen", document.settings.guide)
    cue = identify(document.splice(1, 1, [seen])).cues[1]
    assert (cue.text, cue.spans) == ("[Ben] Not yet.", ())


def test_a_word_s_own_colour_outlives_a_change_of_guide():
    document = talk("bbc", *CALL)
    document = document.splice(0, 1, [styling.with_colour(document.cues[0], "cyan", 6, 11)])
    cue = styling.with_guide(document, load_guide("general")).cues[0]
    assert (styled(cue, "color", CYAN), len(cue.spans)) == (["late?"], 1)


def test_words_given_to_a_speaker_get_a_line_and_reach_the_transcript():
    given = casting.give_to_speaker(talk("netflix-sdh", *CALL), [2], "Anna", (8, 16))
    assert (texts(given)[2], given.cues[2].speakers) == ("-We have\n-an hour.", ("Ben", "Anna"))
    turns = [(word.text, word.speaker) for word in given.transcript.words if word.turn]
    assert turns == [("Not", "Ben"), ("an", "Anna")]


def test_giving_a_cue_to_a_speaker_settles_a_doubt():
    document = talk("general", *CALL)
    first, *others = document.cues[1].spoken
    doubted = replace(document.cues[1], spoken=(replace(first, unsure_turn=True), *others))
    given = casting.give_to_speaker(document.splice(1, 1, [doubted]), [1], "Ben")
    assert (casting.is_unsure(doubted), casting.is_unsure(given.cues[1])) == (True, False)


def test_words_and_voices_that_are_heard_during_a_change_of_speaker_are_not_lost():
    theirs = talk("general", *CALL, "Cy: Wait.")
    transcript = Transcript(theirs.transcript.words[:-1], "word")
    base = replace(theirs.with_cues(theirs.cues[:-1]), transcript=transcript, speakers=theirs.speakers[:2])
    mine = casting.rename_speaker(casting.give_to_speaker(base, [3], "Ben"), "Ben", "Bo")
    merged = rebase(base, mine, theirs)
    assert [(word.text, word.speaker) for word in merged.transcript.words[-2:]] == [
        ("Good.", "Ben"),
        ("Wait.", "Cy"),
    ]
    assert [speaker.name for speaker in merged.speakers] == ["Anna", "Bo", "Cy"]


def test_looks_are_stored(tmp_path):
    import subtool

    document = casting.change_speaker(talk("netflix-sdh", *CALL), "Ben", role="off_screen")
    save_project(document, tmp_path / "talk.subtool")
    assert subtool.load(tmp_path / "talk.subtool").cues == document.cues


def _edited(document, chance):
    """Make one edit at random, of those that change no word."""
    index = chance.randrange(len(document.cues))
    offset = chance.randrange(len(document.cues[index].text) + 1)
    one, other = (chance.choice(document.speakers).id for _ in range(2))
    edits = (
        lambda: by_hand.split(document, index, offset),
        lambda: by_hand.merge(document, index),
        lambda: move_word(document, index, chance.choice((-1, 1))),
        lambda: casting.give_to_speaker(document, [index], one, chance.choice((None, (offset, offset + 9)))),
        lambda: casting.rename_speaker(document, one, chance.choice(("", "Eve", "Dr. Li", "the cook"))),
        lambda: casting.change_speaker(document, one, role=chance.choice(("on_screen", "off_screen"))),
        lambda: casting.merge_speakers(document, one, other) if chance.random() < 0.2 else document,
        lambda: casting.add_speaker(document),
        lambda: styling.with_guide(document, load_guide(chance.choice(GUIDES))),
    )
    with suppress(SubtoolError):
        return chance.choice(edits)()
    return document


@pytest.fixture(scope="module", params=range(12))
def steps(request):
    chance = random.Random(request.param)
    names = ("Anna", "Ben", "Speaker 3")
    lines = (f"{chance.choice(names)}: Word{at} and more{at} here." for at in range(8))
    documents = [talk(chance.choice(GUIDES), *lines)]
    for _ in range(25):
        documents.append(_edited(documents[-1], chance))
    return documents


def test_no_edit_loses_a_word_or_makes_one_of_a_label(steps):
    for document in steps:
        shown = [word.text for cue in document.cues for word in shown_words(without_looks(cue))]
        assert shown == [word.text for word in steps[0].transcript.words]


def test_after_any_edit_the_looks_are_those_of_a_fresh_start(steps):
    for document in steps:
        fresh = identify(document.with_cues(map(without_looks, document.cues)))
        assert [(cue.text, cue.spans) for cue in fresh.cues] == [
            (cue.text, cue.spans) for cue in document.cues
        ]


def test_no_edit_is_taken_for_deleting_a_label(steps):
    assert not any(cue.unlabelled for document in steps for cue in document.cues)


def test_no_edit_leaves_a_label_or_a_colour_behind(steps):
    plain = steps[-1]
    for speaker in plain.speakers:
        plain = casting.change_speaker(plain, speaker.id, role="on_screen")
    for cue in styling.with_guide(plain, load_guide("general")).cues:
        assert (cue.spans, set(cue.text) & set("[(")) == ((), set())


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_typed_each_line_has_a_speaker_and_each_style_its_text(seed):
    chance = random.Random(seed)
    document = talk(chance.choice(GUIDES[1:]), *CALL, *CALL)
    for _ in range(40):
        index = chance.randrange(len(document.cues))
        text = document.cues[index].text
        start, end = sorted(chance.randrange(len(text) + 1) for _ in range(2))
        keys = chance.choice(("", "\n", "- ", "\n- ", "[", "] ", "[Anna] ", "♪", "\u200f", " x", "BEN: "))
        document = typing(document, index, text[:start] + keys + text[chance.choice((start, end)) :])
        document = _edited(document, chance)
        for cue in document.cues:
            assert len(cue.line_speakers) in (0, len(cue.lines))
            assert all(0 <= span.start < span.end <= len(cue.text) for span in cue.spans)


@pytest.mark.parametrize("guide", GUIDES[1:])
def test_in_a_long_programme_only_the_looks_near_an_edit_are_redone_with_the_same_result(guide, monkeypatch):
    monkeypatch.setattr(identifying, "_MANY_CUES", 10)
    wholly, edited_count = Mock(wraps=identify), 0
    monkeypatch.setattr(identifying, "identify", wholly)
    chance = random.Random(1)
    names = chance.choices(["Anna", "Ben", "Cleo", "Dev", "Eve"], [30, 12, 5, 2, 1], k=150)
    document = talk(guide, *(f"{name}: We have an hour." for name in names), every=4000)
    colours = speaker_colours(document)  # which stay, so they are given here
    fixed = (replace(each, colour=colours.get(each.id, "")) for each in document.speakers)
    document = replace(document, speakers=tuple(fixed))
    wholly.reset_mock()
    for _ in range(40):
        at = chance.randrange(len(document.cues) - 1)
        edits = (
            partial(by_hand.split, document, at, len(document.cues[at].text) - 5),
            partial(by_hand.merge, document, at),
            partial(by_hand.delete, document, [at]),
            partial(casting.give_to_speaker, document, [at], chance.choice(names)),
        )
        with suppress(SubtoolError):
            edited = chance.choice(edits)()
            document = kept_up(document, edited)
            assert document.cues == identify(edited).cues
            edited_count += 1
    assert edited_count >= 30 and wholly.call_count <= 5
