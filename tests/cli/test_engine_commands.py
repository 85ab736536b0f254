"""The commands that run the real models."""

import json
import shutil
from pathlib import Path

import pytest

from subtool.cli import align, caption, condense, fix, segment
from subtool.cli.options import open_models
from subtool.core.text.words import bare, split_words
from subtool.formats.inputs import read_input
from subtool.formats.sample import sample_paths
from subtool.metrics.tagged import screen_lines, untagged

VIDEO, SCRIPT = sample_paths()


@pytest.fixture(autouse=True)
def loaded_once(models, monkeypatch):
    """Commands that ask for the usual models share those of the other tests."""
    for command in (align, caption, condense, fix, segment):
        monkeypatch.setattr(
            command, "open_models", lambda args: open_models(args) if args.whisper else models
        )


def words(text):
    return [bare(word.text) for word in split_words(text)]


def words_of(path):
    return [word for cue in read_input(path).cues for word in words(cue.text)]


def test_the_sample_is_captioned_and_condensed(subtool):
    assert subtool("caption", SCRIPT, VIDEO, "-o", "all.srt", "--wording", "verbatim").status == 0
    assert words_of("all.srt") == words(SCRIPT.read_text("utf-8"))
    assert {
        found["kind"] for found in json.loads(subtool("check", "all.srt", "--json").out)["violations"]
    } == {"cps"}
    subtool("caption", VIDEO, SCRIPT, "-o", "clean.srt", "--wording", "clean")
    result = subtool("caption", VIDEO, SCRIPT, "-o", "cut.subtool", "--genre", "quiz", "--max-cps", "15")
    assert "% of words kept" in result.err and read_input("cut.subtool").settings.genre.name == "quiz"
    assert len(words_of("cut.subtool")) < len(words_of("clean.srt")) < len(words_of("all.srt"))


def test_media_alone_is_transcribed(subtool, make_media):
    opening = make_media("opening.wav", f"-i {VIDEO} -t 5.6")
    assert subtool("caption", opening, "-o", "heard.subtool", "--whisper", "tiny").status == 0
    assert words_of("heard.subtool")[:2] == ["every", "evening"]
    assert read_input("heard.subtool").settings.wording == "clean"


@pytest.mark.parametrize("cpl", range(28, 43))
def test_french_spacing_holds(subtool, cases, cpl):
    result = subtool("caption", cases / "french-spacing.txt", "-o", "out.srt", "--max-cpl", cpl)
    lines = [line for cue in read_input("out.srt").cues for line in cue.lines]
    assert "times are estimates" in result.err and max(map(len, lines)) <= cpl
    assert not any(line[0] in ":?!»" or line.endswith(("«", "M.")) for line in lines)
    assert any("1 200 km" in " ".join(line.split()) for line in lines)


def test_a_long_address_stays_whole_and_is_flagged(subtool, cases):
    subtool("caption", cases / "long-word.txt", "-o", "out.srt")
    [found] = json.loads(subtool("check", "out.srt", "--json").out)["violations"]
    assert found["kind"] == "cpl" and found["text"].split("\n")[found["line"] - 1].startswith("www.")
    assert found["value"] == len("www.example.org/reports/2031/harbour-renovation-final.html")


@pytest.mark.parametrize("guide", ["bbc", "arcom", "ted", "dcmp", "netflix"])
def test_captions_meet_each_guides_own_measure(subtool, guide):
    """Short words and long ones, which words a minute and characters a second judge differently."""
    sentences = [
        "So we all go up to it, and on to the top.",
        "Internationally, circumstances deteriorated.",
    ] * 3
    segments = [{"text": text, "start": 9 * at, "end": 9 * at + 3.4} for at, text in enumerate(sentences)]
    Path("talk.json").write_text(json.dumps({"language": "en", "segments": segments}))
    subtool("caption", "talk.json", "-o", "out.srt", "--guide", guide, "--wording", "verbatim")
    assert subtool("check", "out.srt", "--guide", guide)[:2] == (0, "")


def test_half_width_characters_let_a_line_hold_more(subtool):
    """A term of 21 characters, which count as 15.5."""
    Path("line.txt").write_text("안녕하세요 ABCD EFGH 감사합니다", "utf-8")
    Path("terms.txt").write_text("안녕하세요 ABCD EFGH 감사합니다", "utf-8")
    result = subtool("segment", "line.txt", "--guide", "netflix", "--lang", "ko", "--glossary", "terms.txt")
    assert result.out == "안녕하세요 ABCD EFGH 감사합니다 <eob>\n"


def test_fix_splits_a_dialogue_and_says_what_it_did(subtool, cases):
    result = subtool("fix", cases / "dialogue.srt", "-o", "out.srt")
    assert "guide general" in result.err and "cue 1 at 00:00:01.000: Split" in result.err
    assert subtool("check", "out.srt").status == 0 and words_of("out.srt") == words_of(cases / "dialogue.srt")
    cues = read_input("out.srt").cues
    assert cues[0].start == 1000 and cues[0].spans
    for cue in cues:
        shared = "left?" in cue.text and "thought" in cue.text
        assert [line.startswith("-") for line in cue.lines] == [shared] * len(cue.lines)


def test_fix_cuts_only_on_request(subtool):
    text = "Um, I think that, uh, we should, um,\nleave the harbour now."
    Path("fast.srt").write_text(f"00:01,000 --> 00:04,000\n{text}\n\n00:04,100 --> 00:06,000\nYes.\n")
    subtool("fix", "fast.srt", "-o", "kept.srt")
    subtool("fix", "fast.srt", "-o", "cut.srt", "--wording", "condense")
    assert words_of("kept.srt") == words_of("fast.srt") and len(words_of("cut.srt")) < len(
        words_of("fast.srt")
    )
    assert read_input("cut.srt").cues[-1] == read_input("fast.srt").cues[-1]


def test_caption_and_fix_snap_to_the_videos_shots(subtool, cases, make_media):
    scenes = "-f lavfi -i smptebars=s=160x90:d=4 -f lavfi -i rgbtestsrc=s=160x90:d=4 -f lavfi -i sine=d=8"
    film, guide = make_media("cut-at-4.mp4", f"{scenes} -filter_complex concat"), ("--guide", "netflix")
    subtool("caption", cases / "untimed-numerals.json", "-o", "free.srt", *guide)
    subtool("caption", cases / "untimed-numerals.json", film, "-o", "snapped.srt", *guide)
    assert "Snap to shot" in subtool("fix", "free.srt", film, "-o", "fixed.srt", *guide).err
    starts = [read_input(f"{name}.srt").cues[1].start for name in ("free", "snapped", "fixed")]
    assert starts == [4200, 4000, 4000] and subtool("check", "snapped.srt", film, *guide).status == 0


def test_segment_and_condense_answer_line_for_line(subtool):
    lines = [*SCRIPT.read_text("utf-8").splitlines()[2:4], "", "No."]
    Path("lines.txt").write_text("\n".join(lines))
    tagged = subtool("segment", "lines.txt", "--max-cpl", 32).out.splitlines()
    assert list(map(untagged, tagged)) == lines and max(map(len, screen_lines(tagged))) <= 32
    short = subtool("condense", "lines.txt", "--ratio", 0.85).out.splitlines()
    assert short[2:] == lines[2:] and len(short[0]) <= 0.85 * len(lines[0])


def test_align_gives_word_times_and_moves_subtitles_back(subtool):
    assert subtool("align", VIDEO, SCRIPT, "-o", "words.json").status == 0
    transcript = read_input("words.json")
    assert (transcript.timing, transcript.language, transcript.words[0].text) == ("word", "en", "Every")
    assert transcript.words[0].start == pytest.approx(850, abs=150)
    subtool("caption", "words.json", "-o", "true.srt", "--wording", "clean")
    subtool("convert", "true.srt", "-o", "late.srt", "--shift", 7)
    assert subtool("align", "late.srt", VIDEO, "-o", "back.srt").status == 0
    back, true = ([cue.start for cue in read_input(name).cues] for name in ("back.srt", "true.srt"))
    assert back == pytest.approx(true, abs=200)


def test_a_folder_is_captioned_past_a_failure(subtool, cases):
    Path("in").mkdir()
    for source, name in (
        (VIDEO, "lamp.mp4"),
        (SCRIPT, "lamp.en.txt"),
        (cases / "untimed-numerals.json", "cost.json"),
    ):
        shutil.copy(source, Path("in") / name)
    Path("in/broken.txt").touch()
    Path("in/cover.png").touch()
    result = subtool("caption", "in", "-o", "out", "--format", "vtt")
    assert (
        result.status == 2 and "broken.txt is empty" in result.err and "1 of 3 failed: broken" in result.err
    )
    assert sorted(path.name for path in Path("out").iterdir()) == ["cost.vtt", "lamp.vtt"]
    assert "estimates" not in result.err and words_of("out/cost.vtt")[:2] == ["it", "cost"]
