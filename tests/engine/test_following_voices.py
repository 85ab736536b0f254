"""Grouping words by voice, on made-up prints: counting, doubt, and the text's signs."""

import numpy as np
import pytest

from subtool.core.text.words import split_words
from subtool.engine.voices.following import find_voices
from subtool.engine.voices.grouping import Prints, halved, without_bleed
from subtool.engine.voices.signs import chances_of_change
from subtool.rules.languages import load_language

ENGLISH = load_language("en")
AXES = np.eye(64)


def talk(voices, turns, length=8, seed=0):
    """A sentence of so many words for each turn, by the voice with that number."""
    truth = np.repeat(turns, length)
    noise = np.random.default_rng(seed).normal(0, 0.25, (len(truth), 64))
    changes = np.where(np.arange(len(truth)) % length, 0.0003, 0.3)
    return Prints(3 * voices[truth] + noise, np.full(len(truth), 4.0)), changes, truth.tolist()


def found_in(prints, changes, count=None):
    """Find the voices of words whose every sentence was heard alone."""
    return find_voices(prints, np.cumsum(changes > 0.1), changes, count)


def two_voices(likeness):
    return np.array([AXES[0], likeness * AXES[0] + np.sqrt(1 - likeness**2) * AXES[1]])


@pytest.mark.parametrize("count", [1, 2, 3, 6])
def test_voices_are_counted_and_numbered_as_they_come(count):
    turns = [*range(count), *np.random.default_rng(count).integers(count, size=30)]
    prints, changes, truth = talk(AXES, turns)
    assert found_in(prints, changes).voices == truth


def test_a_voice_is_known_again_after_thousands_of_words():
    prints, changes, truth = talk(AXES, [0, 0, *[1, 2] * 160, 0])
    assert found_in(prints, changes).voices == truth


def test_voices_that_are_nearly_apart_stay_one_and_their_turns_are_marked():
    prints, changes, _ = talk(two_voices(0.84), [0, 1] * 20)
    found = found_in(prints, changes)
    assert set(found.voices) == {0}
    assert np.flatnonzero(found.unsure).tolist() == list(range(8, 320, 8))


def test_a_number_parts_voices_that_are_alike():
    prints, changes, truth = talk(two_voices(0.88), [0, 1] * 20)
    assert found_in(prints, changes, 2).voices == truth


def test_a_number_joins_the_likest_voices():
    prints, changes, _ = talk(np.vstack([two_voices(0.5), AXES[2]]), [0, 1, 2] * 5)
    assert found_in(prints, changes, 2).voices == ([0] * 16 + [1] * 8) * 5


def test_two_words_in_a_quite_other_voice_are_a_change():
    prints, changes, truth = talk(AXES, [0, 0, 0, 1, 0, 0], length=2)
    assert found_in(prints, changes).voices == truth


def test_two_voices_that_were_joined_are_parted_by_halving():
    prints, _, truth = talk(two_voices(0.7), [0, 1, 1, 0, 0, 0, 1])
    sentences = np.arange(len(truth)) // 8
    assert halved(prints, np.zeros(len(truth), int), sentences).tolist() == truth


def test_a_reply_is_heard_through_the_voice_that_fills_its_clip():
    prints, changes, truth = talk(AXES, [*[0] * 6, 1, *[0] * 6, *[1] * 12], length=2)
    prints.sums[12:14] = 1.6 * AXES[0] + 1.4 * AXES[1]
    clips = np.arange(len(truth)) // 26
    assert find_voices(prints, clips, changes).voices == truth


def test_a_clip_keeps_its_print_when_that_is_taken_out_of_its_words():
    prints, _, _ = talk(AXES, [0, 1])
    clips = np.arange(16) // 8
    assert without_bleed(prints, clips, 0.35).pooled(clips).sums == pytest.approx(prints.pooled(clips).sums)


def test_one_odd_word_within_a_sentence_is_no_change():
    prints, changes, truth = talk(AXES, [0, 1] * 4)
    prints.sums[3] = 2 * AXES[1]
    assert found_in(prints, changes).voices == truth


@pytest.mark.parametrize("count", [None, 1, 5])
@pytest.mark.parametrize("words", [1, 2, 40])
def test_words_with_no_voice_to_hear_are_one_voice(words, count):
    silent = Prints(np.zeros((words, 64)), np.zeros(words))
    assert found_in(silent, np.full(words, 0.3), count).voices == [0] * words


def test_a_change_is_likeliest_at_a_dash_then_a_question_a_sentence_and_a_comma():
    words = split_words("Ask Dr. Who, then. Is he in? No\n- Yes")
    chances = dict(zip((word.text for word in words), chances_of_change(words, ENGLISH), strict=True))
    assert chances["Yes"] > chances["No"] > chances["Is"] > chances["then."] > chances["he"]


def test_a_sound_between_sentences_goes_with_the_next_speaker():
    words = split_words("Are you there? [door slams] Yes.")
    assert (chances_of_change(words, ENGLISH)[3:] > 0.1).tolist() == [True, False, False]


def test_a_pause_makes_a_change_likelier():
    one, two, three = split_words("so we went")
    chances = chances_of_change([one.at(0, 200), two.at(200, 400), three.at(1400, 1600)], ENGLISH)
    assert chances[2] > 10 * chances[1]
