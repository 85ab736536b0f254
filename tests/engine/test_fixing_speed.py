"""What Fix and Reword do about a cue that is too fast."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from subtool.core.edits.offers import apply_offers
from subtool.core.errors import SubtoolError
from subtool.core.model.cue import Cue
from subtool.core.model.document import Document, Transcript
from subtool.core.progress import silent
from subtool.core.text.words import split_words, spread_times
from subtool.core.timecode import on_frame
from subtool.engine import fix
from subtool.engine.ml.settings import ModelSettings
from subtool.engine.ml.store import ModelStore
from subtool.engine.rewriting import downloads
from subtool.tasks import fixing, rewording
from subtool.tasks.checking import violations_by_cue

FAST = "Nobody in Paris paid 40 euros for it."  # it needs 2,177 ms, and no word can go


def said(start, end, text, **others):
    return Cue(start, end, text, tuple(spread_times(split_words(text), start, end)), **others)


@pytest.fixture
def subtitles(settings):
    def make(*cues, **others):
        transcript = Transcript(tuple(word for cue in cues for word in cue.spoken), "word")
        return Document.of(replace(settings, language="en"), cues, transcript, **others)

    return make


def between_slow_cues(subtitles, end, **others):
    return subtitles(
        said(0, 2916, "Go on.", speaker="Anna", **others),
        said(3000, end, FAST),
        said(end + 84, end + 3000, "No.", speaker="Anna", **others),
    )


def test_neighbours_lend_the_time_that_they_can_spare(subtitles, models):
    document = between_slow_cues(subtitles, 4600)
    first = next(fix.offers(document, 1, models))
    fixed = apply_offers(document, [first])
    assert (first.label, first.loose) == ("Borrow time", False) and not any(violations_by_cue(fixed))
    assert all(-250 <= cue.start - cue.spoken[0].start <= 500 for cue in fixed.cues)


def test_going_further_from_the_speech_is_marked(subtitles, models):
    first = next(fix.offers(between_slow_cues(subtitles, 4000), 1, models))
    assert (first.label, first.loose, first.left) == ("Loosen sync", True, ())


def test_locked_neighbours_lend_nothing(subtitles, models):
    document = between_slow_cues(subtitles, 4600, locked=True)
    assert not any(offer.preceding or offer.following for offer in fix.offers(document, 1, models))


def test_fix_all_leaves_passing_neighbours_as_they_are(subtitles, models):
    document = between_slow_cues(subtitles, 4600)
    assert fixing.fix_all(document, models, silent).applied().cues == document.cues


def test_a_scrap_is_merged_with_the_rest_of_its_sentence(subtitles, models):
    document = subtitles(
        said(0, 2916, "Listen to this.", locked=True),
        said(3000, 3300, "The harbour master's boats"),
        said(3384, 7000, "never came back."),
    )
    first = next(fix.offers(document, 1, models))
    assert (first.label, len(first.after), first.left) == ("Merge", 1, ())


def test_a_neighbour_in_another_place_is_not_in_the_way_of_an_offer(subtitles, models):
    sign = Cue(3500, 6000, "EXIT", position=8)
    document = between_slow_cues(subtitles, 4600).splice(0, 0, [sign])
    fixed = apply_offers(document, [next(fix.offers(document, 1, models))])
    assert sign in fixed.cues and not any(violations_by_cue(fixed))


@pytest.mark.parametrize("seed", range(3))
def test_an_offer_that_passes_harms_no_other_cue_and_keeps_the_speech_and_the_frames(
    subtitles, models, talk, seed
):
    rng, rest, cues, now, fps = random.Random(seed), talk.split(), [], 0, Fraction(30000, 1001)
    while rest:
        text = " ".join(rest[: (count := rng.randint(4, 7))])
        end = now + len(text) * 1000 // rng.choice([11, 14, 16, 24])
        cues.append(said(on_frame(now, fps), on_frame(end, fps), text))
        rest, now = rest[count:], end + 130
    document = subtitles(*cues, fps=fps, fps_named=True)
    found = violations_by_cue(document)
    fast = [index for index, own in enumerate(found) if [each.kind for each in own] == ["cps"]][:2]
    passing = [offer for index in fast for offer in fix.offers(document, index, models) if not offer.left]
    assert passing
    for offer in passing:
        fixed = apply_offers(document, [offer])
        assert sum(map(len, violations_by_cue(fixed))) < sum(map(len, found))
        assert [word for cue in fixed.cues for word in cue.spoken] == list(document.transcript.words)
        assert all(time == on_frame(time, fps) for cue in offer.after for time in (cue.start, cue.end))


def test_fix_all_gives_each_cue_the_repair_that_it_would_get_alone(subtitles, models, talk):
    sentences = [sentence[:80].rpartition(" ")[0] for sentence in talk.split(". ")]
    document = subtitles(*(Cue(9000 * at, 9000 * at + 6000, text) for at, text in enumerate(sentences)))
    alone = [fix.fix_all(document, [at], models, "verbatim", silent)[0] for at in range(len(sentences))]
    assert fix.fix_all(document, range(len(sentences)), models, "verbatim", silent) == alone


def test_repairs_need_no_large_model(subtitles, models, monkeypatch):
    monkeypatch.setattr(downloads, "in_cache_at", lambda name, revision: None)
    for name in ("generator", "proofreader"):
        monkeypatch.setattr(models, name, None, raising=False)
    document = subtitles(said(0, 2000, "We really do have to make sure of it at this point in time."))
    fixing.warm_up(document.with_settings(wording="rewrite"), models, silent)
    assert fixing.fix_one(document.with_settings(wording="rewrite"), models, silent, index=0).offers


def test_reword_leaves_readable_and_locked_words_alone(subtitles, models):
    wordy = "The mayor made the decision to go."
    cues = said(0, 1200, wordy), said(1284, 5000, wordy), said(5084, 6000, wordy, locked=True)
    reworded = rewording.reword_all(subtitles(*cues), models, silent).applied()
    assert [cue.text == wordy for cue in reworded.cues] == [False, True, True]
    assert [bool(found) for found in violations_by_cue(reworded)] == [False, False, True]


def test_reword_refuses_a_language_that_it_cannot_write(subtitles):
    document = subtitles(said(0, 500, "Das ist viel zu schnell.")).with_settings(language="de")
    with pytest.raises(SubtoolError, match="English and French"):
        rewording.reword_all(document, ModelStore(ModelSettings()), silent)


def test_a_long_chain_of_full_cues_slides_to_the_next_pause(subtitles, models):
    chain = [said(4084 + 2284 * at, 6284 + 2284 * at, FAST, speaker="AB"[at % 2]) for at in range(7)]
    document = subtitles(said(0, 1916, "Go on.", locked=True), said(2000, 4000, FAST), *chain)
    first = next(fix.offers(document, 1, models))
    assert not any(violations_by_cue(apply_offers(document, [first]))) and first.loose
