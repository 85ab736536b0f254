"""Generate finds who speaks in a real call: when it listens, and what it keeps."""

from dataclasses import replace
from itertools import groupby, pairwise

import pytest

from subtool.core.edits.casting import give_to_speaker, rename_speaker
from subtool.core.errors import Cancelled, SubtoolError
from subtool.core.model.document import NO_MODEL, Document
from subtool.core.progress import silent
from subtool.engine.generate import generate, timed_transcript
from subtool.engine.ml.store import ModelStore
from subtool.engine.speech.early_states import EarlyStates
from subtool.engine.transcribe_stretch import transcribe_stretch
from subtool.engine.voices.finding import with_voices
from subtool.engine.voices.following import find_voices
from subtool.engine.voices.naming import as_written
from subtool.formats.assembling import with_inputs
from subtool.formats.inputs import read_input
from subtool.formats.sample import sample_paths
from subtool.rules.guides import load_guide
from subtool.tasks.options import configure


@pytest.fixture(scope="module")
def call(shared):
    return shared / "data" / "media" / "en-phone-dialogue"


@pytest.fixture(scope="module")
def typed(call, settings, models):
    inputs = map(read_input, (call / "audio.flac", call / "transcript.txt"))
    return timed_transcript(with_inputs(Document.of(settings), inputs), models, silent)


@pytest.fixture(scope="module")
def recognised(call, settings, models):
    blank, shown = Document.of(replace(settings, wording="clean"), media=str(call / "audio.flac")), []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("subtool.engine.speech.recognition.look_up", lambda *_: None)
        patch.setattr("subtool.engine.speech.by_parakeet._FIRST_BATCH", 1000)
        return generate(blank, models, silent, ready=shown.append), shown


@pytest.fixture
def voiced(models):
    def run(document, progress=silent, **settings):
        document = document.with_settings(**settings)
        return with_voices(document, EarlyStates(document, models), models, progress)

    return run


@pytest.fixture
def uncached(monkeypatch, tmp_path):
    monkeypatch.setenv("SUBTOOL_CACHE", str(tmp_path))


def who_says(document, *texts):
    return [next(word.speaker for word in document.transcript.words if text in word.text) for text in texts]


def test_recognised_speech_gets_its_voices_with_no_names(recognised):
    document, _ = recognised
    assert who_says(document, "Diane", "Sheila", "Yankee") == ["Speaker 1", "Speaker 2", "Speaker 2"]
    assert [(speaker.id, speaker.name) for speaker in document.speakers] == [
        ("Speaker 1", ""),
        ("Speaker 2", ""),
    ]


def test_captions_that_were_shown_early_end_with_the_voices_of_the_whole(recognised):
    document, shown = recognised
    assert shown
    assert tuple(word for cue in document.cues for word in cue.spoken) == document.transcript.words
    for cue in document.cues:
        assert [who for who, _ in groupby(cue.speakers)] == [
            who for who, _ in groupby(word.speaker for word in cue.spoken)
        ]


def test_a_caption_that_was_shown_is_made_again_when_a_change_is_found_in_it(recognised, models, monkeypatch):
    def no_change_until_the_end(prints, clips, changes, *others):
        is_whole = len(changes) == len(document.transcript.words)
        return find_voices(prints, clips, changes, None if is_whole else 1)

    def in_two_parts(*_, **__):
        heard = replace(document.transcript, words=as_written(document.transcript), voices="")
        return replace(heard, words=heard.words[:40]), heard

    (document, _), shown = recognised, []
    monkeypatch.setattr("subtool.engine.voices.finding.find_voices", no_change_until_the_end)
    monkeypatch.setattr("subtool.engine.generate.recognise", in_two_parts)
    cues = generate(
        Document.of(document.settings, media=document.media), models, silent, ready=shown.append
    ).cues
    assert not any(cue.speaker or cue.line_speakers for cue in shown[0].cues)
    assert tuple(word for cue in cues for word in cue.spoken) == document.transcript.words
    assert all(set(cue.speakers) == {word.speaker for word in cue.spoken} for cue in cues)
    assert all(one.end <= other.start for one, other in pairwise(cues))


def test_a_transcript_under_a_plain_guide_is_not_listened_to(typed, voiced):
    assert voiced(typed).transcript == typed.transcript


@pytest.mark.parametrize("choice", [{"guide": load_guide("bbc")}, {"speakers": "auto"}, {"speakers": "2"}])
def test_a_transcript_gets_voices_when_they_are_asked_for(typed, voiced, choice):
    assert who_says(voiced(typed, **choice), "Diane", "Sheila") == ["Speaker 1", "Speaker 2"]


def test_off_gives_the_transcript_back_as_it_was(typed, voiced):
    off = voiced(voiced(typed, speakers="auto"), speakers="off")
    assert (off.transcript, off.speakers) == (typed.transcript, ())


def test_one_voice_stays_one(settings, models, voiced):
    sample = with_inputs(Document.of(settings), map(read_input, sample_paths()))
    timed = timed_transcript(sample, models, silent)
    assert voiced(timed, speakers="auto").transcript.words == timed.transcript.words


def test_the_users_corrections_outlive_generate(recognised, voiced):
    corrected = give_to_speaker(recognised[0], range(len(recognised[0].cues) - 1), "Speaker 2")
    assert voiced(corrected).transcript == corrected.transcript


def test_a_name_stays_with_its_voice_when_the_number_is_given(recognised, voiced):
    again = voiced(rename_speaker(recognised[0], "Speaker 2", "Sheila"), speakers="2")
    assert [speaker.name for speaker in again.speakers if [speaker.id] == who_says(again, "Texas")] == [
        "Sheila"
    ]


def test_speech_that_is_transcribed_later_goes_to_its_known_voice(recognised, models):
    document, _ = recognised
    words = tuple(word for word in document.transcript.words if not 14_300 < word.start < 17_900)
    lacking = replace(document, transcript=replace(document.transcript, words=words)).with_cues(())
    assert who_says(transcribe_stretch(lacking, 14_400, 17_900, models, silent), "Texas") == ["Speaker 2"]


def test_listening_can_be_cancelled(typed, voiced, uncached):
    def cancel(stage, done):
        if stage == "Listening" and done > 0:
            raise Cancelled

    with pytest.raises(Cancelled):
        voiced(typed, cancel, speakers="auto")


def test_a_missing_model_is_an_error_only_where_voices_were_asked_for(typed, voiced, uncached, monkeypatch):
    def offline(self, progress):
        raise SubtoolError("The model could not be downloaded.")

    monkeypatch.setattr(ModelStore, "early_encoder", offline)
    assert voiced(typed, guide=load_guide("bbc")).transcript.voices == NO_MODEL
    with pytest.raises(SubtoolError, match="downloaded"):
        voiced(typed, speakers="auto")


@pytest.mark.parametrize("choice", ["0", "two", "-1", "2.5", 51, ""])
def test_a_choice_that_is_no_number_of_voices_is_refused(settings, choice):
    with pytest.raises(SubtoolError, match="--speakers"):
        configure({"speakers": choice}, Document.of(settings))
