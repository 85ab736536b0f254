import random
from dataclasses import replace

import pytest

from subtool.core.model.document import Document, Transcript
from subtool.core.progress import silent
from subtool.core.text.words import split_words, spread_times
from subtool.engine.generate import generate
from subtool.engine.search.scheduler import Scheduler, Speech
from subtool.tasks.checking import violations_by_cue


def rambling(talk, rng):
    """Words at an uneven pace, with pauses, silences, changes of speaker and some that take no time."""
    words, now, pace = [], rng.choice([0, 700]), rng.uniform(25, 110)
    for word in split_words(talk)[rng.randrange(20) :]:
        length = round(len(word.text) * pace * rng.choice([1, 1, 1, 1, 0, 3]))
        words.append(replace(word, start=now, end=now + length, turn=rng.random() < 0.04))
        now += length + rng.choice([0] * 20 + [40] * 10 + [400, 900, 5000])
    return words


@pytest.mark.parametrize("seed", range(24))
def test_hard_limits_hold_whatever_the_speech(talk, settings, models, seed):
    rng = random.Random(seed)
    guide = replace(
        settings.guide,
        max_cpl=rng.randint(20, 50),
        max_lines=rng.choice([1, 2, 2]),
        max_cps=rng.randint(11, 21),
    )
    chosen = replace(
        settings,
        guide=guide,
        wording=rng.choice(["verbatim", "condense"]),
        style=rng.choice(["stock", "online"]),
    )
    words = tuple(rambling(talk, rng))
    document = generate(Document.of(chosen, transcript=Transcript(words, "word")), models, silent)
    assert {violation.kind for found in violations_by_cue(document) for violation in found} <= {
        "cps",
        "too-short",
    }
    assert tuple(word for cue in document.cues for word in cue.spoken) == document.transcript.words
    if chosen.wording == "verbatim":
        assert [word.text for cue in document.cues for word in split_words(cue.text)] == [
            word.text for word in words
        ]
        for cue in document.cues:
            assert cue.start >= cue.spoken[0].start - guide.max_lead
            assert all(
                later.start - word.end < 2000 for word, later in zip(cue.spoken, cue.spoken[1:], strict=False)
            )


def test_a_caption_starts_on_its_first_word_when_time_allows(captioned, talk):
    assert all(cue.start == cue.spoken[0].start for cue in captioned(talk, pace=11).cues)


def test_a_rushed_caption_takes_time_from_the_silence_around_it(settings):
    scheduler = Scheduler(settings.guide, gap=84, lead=250, lag=500)
    [(start, end)] = scheduler.schedule([Speech(5000, 6000, 34)])
    assert (start, end - start) == (5000, scheduler.need(34))
    first, second = scheduler.schedule([Speech(5000, 6500, 34), Speech(6500, 9000, 20)])
    assert first[1] - first[0] == scheduler.need(34)
    assert 4750 <= first[0] < first[1] + 84 <= second[0] <= 7000


def test_a_pause_draws_the_caption_break(spoken, models):
    document = spoken(
        "we walked along the wall past the lighthouse down the steps onto the beach before it got dark and went home"
    )
    for at in (8, 11):
        words = [
            replace(word, start=word.start + 1200 * (index >= at), end=word.end + 1200 * (index >= at))
            for index, word in enumerate(document.transcript.words)
        ]
        cues = generate(replace(document, transcript=Transcript(tuple(words), "word")), models, silent).cues
        assert words[at] in [cue.spoken[0] for cue in cues]


def test_a_guide_that_wants_a_pyramid_gets_fewer_top_heavy_captions(captioned, settings, talk):
    def overhang(pyramid):
        guides = [replace(settings.guide, pyramid=pyramid, max_cpl=cpl) for cpl in (32, 37, 42)]
        cues = [cue for guide in guides for cue in captioned(talk, wording="verbatim", guide=guide).cues]
        return sum(max(len(cue.lines[0]) - len(cue.lines[-1]), 0) for cue in cues)

    assert overhang(True) < overhang(False)


def test_words_that_a_recogniser_heaped_up_get_the_silence_before_them(spoken, models, talk):
    document = spoken(talk)
    words = document.transcript.words
    heaped = (
        *words[:22],
        *(replace(word, start=words[40].start, end=words[40].start) for word in words[22:40]),
        *words[40:],
    )
    result = generate(replace(document, transcript=Transcript(heaped, "word")), models, silent)
    assert not any(violations_by_cue(result))
    assert [word.unsure for word in result.transcript.words] == [22 <= at < 40 for at in range(len(words))]


def test_a_rushed_caption_may_come_in_with_words_that_it_does_not_show(settings):
    scheduler = Scheduler(settings.guide, gap=84, lead=250, lag=500, latest=6300)
    assert scheduler.schedule([Speech(5000, 6000, 34, onset=4600)]) == [(4350, 6300)]
    assert scheduler.schedule([Speech(5000, 6000, 10, onset=4600)])[0][0] == 5000


@pytest.mark.parametrize(("pause", "start"), [(0, 4450), (600, 4750)])
def test_only_a_stumble_that_runs_into_a_caption_lends_it_time(spoken, models, pause, start):
    said = "Um, nobody in Paris or in London paid more than 40 euros for a ticket last year."
    document = spoken(said, wording="clean")
    stumble, *others = document.transcript.words
    words = replace(stumble, start=4700 - pause, end=5000 - pause), *spread_times(others, 5000, 7000)
    cue, *_ = generate(replace(document, transcript=Transcript(words, "word")), models, silent).cues
    assert cue.start == start
