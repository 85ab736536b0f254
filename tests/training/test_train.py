import itertools

import pytest

from subtool.cli.main import main
from subtool.core.timecode import format_clock
from subtool.training.condenser import parse_marked

WHO = [
    "The old fisherman",
    "My younger sister",
    "The harbour master",
    "A tired sailor",
    "Our new teacher",
    "The night nurse",
]
WHAT = [
    "painted the fence",
    "opened the window",
    "closed the market",
    "found the letters",
    "cleaned the floor",
]
WHEN = ["and went home early", "and made some tea", "and called the office", "and waited outside"]
PARTS = list(itertools.product(WHO, WHAT, WHEN))


def test_a_house_that_breaks_after_and_teaches_the_segmenter_to(tmp_path, capsys):
    archive, model, text = tmp_path / "archive", tmp_path / "model", tmp_path / "text.txt"
    archive.mkdir()
    blocks = (
        f"{number}\n{format_clock(number * 5000, ',')} --> {format_clock(number * 5000 + 4000, ',')}\n{who} {what} and\n{when[4:]}.\n"
        for number, (who, what, when) in enumerate(PARTS, 1)
    )
    (archive / "programme.srt").write_text("\n".join(blocks))
    text.write_text("The young farmer sold the horses and moved to town.")
    assert main(["segment", str(text)]) == 0
    assert "horses <eol> and" in capsys.readouterr().out
    assert main(["train", "segmenter", str(archive), "-o", str(model), "--epochs", "8"]) == 0
    assert main(["segment", str(text), "--segmenter", str(model)]) == 0
    assert "horses and <eol> moved" in capsys.readouterr().out


def test_the_condenser_learns_what_a_house_cuts(tmp_path, capsys):
    marks, model, text = tmp_path / "marks.tsv", tmp_path / "model", tmp_path / "text.txt"
    marks.write_text("".join(f"own\tnews\t{who} {what} {{1|{when}}}.\n" for who, what, when in PARTS[::3]))
    text.write_text("The farmer sold the horses and moved to town.")
    assert main(["train", "condenser", str(marks), "-o", str(model), "--epochs", "8"]) == 0
    assert (
        main(["condense", str(text), "--ratio", "0.8", "--genre", "cartoon", "--condenser", str(model)]) == 0
    )
    assert capsys.readouterr().out == "The farmer sold the horses.\n"


def test_marks_become_spans_of_words():
    example = parse_marked("{1|Well,} I {2|really do} think so{1|, you know}.", "news")
    assert example.spans == ((0, 1, 1), (2, 2, 2), (6, 2, 1))
    assert parse_marked("It is {0|fake} fur.", "news").spans == ((2, 1, 0),)


@pytest.mark.parametrize(
    ("model", "message"), [("segmenter", "holds no subtitles"), ("condenser", "holds no sentences")]
)
def test_an_empty_archive_is_named_and_nothing_is_written(tmp_path, capsys, model, message):
    assert main(["train", model, str(tmp_path), "-o", str(tmp_path / "model")]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "model").exists()
