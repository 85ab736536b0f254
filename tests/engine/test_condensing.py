import csv
import re
from dataclasses import replace
from pathlib import Path

import pytest

from subtool.core.model.document import Document, Transcript
from subtool.core.progress import silent
from subtool.core.text.words import spread_times
from subtool.engine.generate import generate
from subtool.engine.lines import condense_lines
from subtool.formats.inputs import read_input
from subtool.rules.guides import load_genre
from subtool.tasks.checking import summarise

with (Path(__file__).parents[1] / "data" / "meaning.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def shown(document):
    return " ".join(cue.text for cue in document.cues).split()


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("genre", "ratio"), [("quiz", 0.1), ("magazine", 0.7), ("politics", 0.9)])
def test_no_cut_changes_the_meaning(settings, models, language, genre, ratio):
    cases = [case for case in CASES if case["lang"] == language]
    chosen = replace(settings, language=language, genre=load_genre(genre))
    outputs = condense_lines([case["source"] for case in cases], ratio, chosen, models, silent)
    false = [
        (case["source"], output)
        for case, output in zip(cases, outputs, strict=True)
        if case["if_this_stays"] in output and not re.search(case["this_must_stay"], output.replace("’", "'"))
    ]
    assert false == []
    assert sum(output != case["source"] for case, output in zip(cases, outputs, strict=True)) > len(cases) / 2


def test_fast_speech_is_cut_until_it_fits(captioned, talk):
    assert summarise(captioned(talk, pace=20, wording="clean")).violations["cps"] > 0
    summary = summarise(captioned(talk, pace=20))
    assert not summary.violations
    assert summary.kept > 0.72 * summary.spoken


def test_the_genre_sets_how_far_the_cuts_go(captioned, talk):
    kept = [
        summarise(captioned(talk, pace=25, genre=load_genre(name))).kept
        for name in ("cartoon", "documentary", "quiz")
    ]
    assert kept[0] > kept[1] >= kept[2]


def test_live_style_lags_rather_than_cuts(captioned, talk):
    assert len(shown(captioned(talk, pace=19, style="online"))) > len(shown(captioned(talk, pace=19)))


def test_the_projects_terms_are_never_cut(captioned, talk):
    assert "actually" not in shown(captioned(talk, pace=25))
    assert "actually" in shown(captioned(talk, pace=25, terms=("Actually",)))


def test_nothing_is_cut_for_estimated_times(spoken, captioned, models, talk):
    untimed = spoken(talk)
    document = generate(
        replace(untimed, transcript=replace(untimed.transcript, timing="none")), models, silent
    )
    assert shown(document) == shown(captioned(talk, wording="clean"))
    assert str(summarise(document)).endswith("no violations · times are estimates")


@pytest.mark.parametrize("name", ["earnings22-4483633", "earnings22-4485244"])
def test_real_speech_fits_and_is_not_cut_at_half_speed(shared, settings, models, name):
    words = read_input(shared / f"data/transcripts/long/{name}.json").words[:3000]
    settings = replace(settings, language="en")
    summary = summarise(generate(Document.of(settings, transcript=Transcript(words, "word")), models, silent))
    assert summary.violations.keys() <= {"cps", "too-short"}
    assert summary.violations["cps"] <= 0.05 * summary.captions
    slow = Transcript(tuple(replace(word, start=2 * word.start, end=2 * word.end) for word in words), "word")
    condensed, cleaned = (
        generate(Document.of(replace(settings, wording=wording), transcript=slow), models, silent)
        for wording in ("condense", "clean")
    )
    assert shown(condensed) == shown(cleaned)


def test_a_sentence_that_becomes_one_word_may_have_a_line_to_itself(spoken, models):
    document = spoken("Thank you. Thank you. Nobody in Paris paid 40 euros for it.")
    turns = [replace(word, turn=at in (2, 4)) for at, word in enumerate(document.transcript.words)]
    words = *spread_times(turns[:4], 0, 800), *spread_times(turns[4:], 800, 3000)
    cues = generate(replace(document, transcript=Transcript(words, "word")), models, silent).cues
    assert "- Thanks." in cues[0].lines
