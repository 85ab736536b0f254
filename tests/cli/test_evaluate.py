import csv
import json
from pathlib import Path

import pytest

from subtool.metrics.overlap import bleu, bleu_br, sigma


def published(shared):
    rows = csv.DictReader((shared / "data/must-cinema/results_lrec.csv").read_text().splitlines())
    return {shared / "data/must-cinema" / row["System"]: row for row in rows}


def test_the_command_reproduces_a_published_system(subtool, shared):
    path, row = published(shared).popitem()
    scores = json.loads(subtool("evaluate", path, path.with_name("amara.fr"), "--json").out)
    for ours, theirs in (
        ("sigma", "Sigma"),
        ("bleu", "BLEU_nb"),
        ("bleu_br", "BLEU_br"),
        ("ter_br", "TER_br"),
    ):
        assert scores[ours] == pytest.approx(float(row[theirs]), abs=0.1)


def test_its_measures_reproduce_all_four(shared):
    """Without the command, whose TER takes most of its time."""
    assert len(published(shared)) == 4
    for path, row in published(shared).items():
        texts = [file.read_text("utf-8").splitlines() for file in (path, path.with_name("amara.fr"))]
        for measure, column in ((sigma, "Sigma"), (bleu, "BLEU_nb"), (bleu_br, "BLEU_br")):
            assert measure(*texts) == pytest.approx(float(row[column]), abs=0.1)


def test_subtitles_against_tagged_text_give_every_measure(subtool, cases):
    Path("reference").write_text("The tide is turning. <eol> Get the boats in. <eob>\nAll of them? <eob>\n")
    Path("source").write_text("So the tide is turning. Get the boats in.\nAll of them?\n")
    arguments = ("evaluate", cases / "blank-line-in-cue.srt", "reference", "--source", "source")
    scores = json.loads(subtool(*arguments, "--json").out)
    assert None not in scores.values()
    assert (round(scores["sigma"]), scores["over_cps"], scores["compression_rate"]) == (100, 0, 11 / 12)
    assert len(subtool(*arguments).out.splitlines()) == len(scores) == 13


def test_unpaired_lines_are_refused(subtool):
    Path("one").write_text("Yes. <eob>\n")
    Path("two").write_text("Yes. <eob>\nNo. <eob>\n")
    result = subtool("evaluate", "one", "two")
    assert result.status == 2 and "one has 1 lines and two has 2" in result.err
