"""With a video or a named frame rate, the times that the engine makes are on frames."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest

from subtool.core.edits import by_hand
from subtool.core.edits.frames import onto_frames
from subtool.core.edits.retiming import TimeMap
from subtool.core.model.cue import Cue
from subtool.core.model.document import Document
from subtool.core.progress import silent
from subtool.core.timecode import nearest_frame, on_frame
from subtool.engine.search.scheduler import Scheduler, Speech
from subtool.formats.inputs import read_input
from subtool.tasks import captioning, fixing
from subtool.tasks.checking import violations_by_cue
from subtool.tasks.options import configure
from subtool.tasks.saving import Target, write_all

# The frames between chained cues: two, or as many as last the 80 ms that two take at 25 fps.
CHAINED = {"23.976": 2, "24": 2, "25": 2, "29.97": 3, "50": 4, "59.94": 5}


def off_frames(cues, fps):
    return [time for cue in cues for time in (cue.start, cue.end) if on_frame(time, fps) != time]


def short_gaps(cues, fps):
    gaps = (nearest_frame(after.start, fps) - nearest_frame(cue.end, fps) for cue, after in pairwise(cues))
    return {gap for gap in gaps if gap < fps / 4}


def kinds(document):
    return {violation.kind for found in violations_by_cue(document) for violation in found}


def scheduled(document, seed):
    """Speech of an easy pace, with pauses short and long."""
    rng, speeches, now = random.Random(seed), [], 0
    for _ in range(60):
        now += rng.choice([0, 0, 37, 300, 1500])
        load = rng.randint(14, 40)
        speeches.append(Speech(now, now := now + load * 75 + rng.randrange(200), load))
    times = Scheduler.of(document).schedule(speeches)
    return document.with_cues(Cue(*pair, "x" * each.load) for pair, each in zip(times, speeches, strict=True))


@pytest.mark.parametrize("rate", CHAINED)
def test_scheduled_times_are_on_frames_and_chained_by_the_fewest_that_pass_anywhere(settings, rate):
    for seed in range(5):
        document = scheduled(configure({"fps": rate}, Document.of(settings)), seed)
        assert off_frames(document.cues, document.fps) == []
        assert short_gaps(document.cues, document.fps) == {CHAINED[rate]}
        assert kinds(document) == kinds(Document.of(settings, document.cues)) == set()


@pytest.mark.parametrize("rate", [None, "25", "29.97", "50"])
def test_an_stl_file_has_exactly_the_guides_gap(settings, rate, tmp_path):
    document = scheduled(configure({"fps": rate}, Document.of(settings)), 0)
    write_all([Target(str(tmp_path / "a.stl")).prepare(document)], silent)
    back = read_input(tmp_path / "a.stl")
    assert short_gaps(back.cues, back.fps) == {2}


@pytest.mark.parametrize("rate", CHAINED)
def test_cues_that_a_resync_moved_go_back_onto_frames_within_their_limits(settings, rate):
    document = scheduled(configure({"fps": rate}, Document.of(settings)), 1)
    moved = document.with_cues(map(TimeMap(1, 1234).cue, document.cues))
    snapped = onto_frames(moved, range(len(moved.cues)))
    assert (off_frames(snapped.cues, document.fps), kinds(snapped)) == ([], set())
    assert short_gaps(snapped.cues, document.fps) == {CHAINED[rate]}


def test_without_a_video_or_a_named_rate_no_time_moves(settings):
    document = Document.of(settings, [Cue(7, 1013, "Hello.")])
    assert onto_frames(document, [0]) == document


def test_generate_keeps_to_frames_around_hand_work_and_shots(spoken, talk, models):
    document = replace(
        configure({"fps": "29.97", "guide": "netflix"}, spoken(talk)), shots=(4004, 9009, 15015)
    )
    first = captioning.caption(document, models, silent)
    again = captioning.caption(by_hand.split(first, 2, 12), models, silent)
    made = [cue for cue in again.cues if not cue.edited]
    assert off_frames([*first.cues, *made], Fraction(30000, 1001)) == []


def test_fix_makes_no_time_between_frames(settings, models):
    long = (
        "The council says that the repairs to the old harbour wall will take until June, at the very least."
    )
    cues = [Cue(1001, 1502, "Nobody believes that."), Cue(5005, 13_013, long), Cue(13_013, 15_015, "Really.")]
    document = configure({"fps": "29.97", "lang": "en"}, Document.of(settings, cues))
    fixed = fixing.fix_all(document, models, silent).applied()
    assert (off_frames(fixed.cues, document.fps), kinds(fixed)) == ([], set())
