import csv
import json
from pathlib import Path

import pytest


@pytest.mark.parametrize("system", ["cascade.fr", "e2e_base.fr", "e2e_pt.fr", "nmt.fr"])
def test_reproduces_the_published_results(subtool, shared, monkeypatch, system):
    monkeypatch.setattr("subtool.metrics.scores.ter_br", lambda *texts: None)  # far slower than the rest
    folder = shared / "data" / "must-cinema"
    rows = csv.DictReader((folder / "results_lrec.csv").read_text().splitlines())
    published = next(row for row in rows if row["System"] == system)
    scores = json.loads(
        subtool("evaluate", folder / system, folder / "amara.fr", "--json", "--lang", "fr").out
    )
    for ours, theirs in (("sigma", "Sigma"), ("bleu", "BLEU_nb"), ("bleu_br", "BLEU_br")):
        assert scores[ours] == pytest.approx(float(published[theirs]), abs=0.1)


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
