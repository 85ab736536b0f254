"""Our SCC is what a decoder needs: ffmpeg's, ttconv's and our own show the same text on the same frames."""

import random
import re
import subprocess
from dataclasses import replace
from fractions import Fraction

import pytest
from ttconv import model
from ttconv.scc import reader as ttconv

from subtool.core.errors import SubtoolError
from subtool.core.model.cue import Cue
from subtool.core.model.document import Document
from subtool.core.model.spans import Span
from subtool.core.timecode import parse_timecode
from subtool.formats.output import export_losses, render_subtitles
from subtool.formats.subtitles.scc import codes

FRAME = 1001 / 30
WORDS = [
    "the",
    "harbour",
    "café",
    "was",
    "quiet,",
    "Zoë",
    "♪",
    "£5",
    "À",
    "¿qué?",
    "“so”",
    "I",
    "aaaa",
    "Straße",
]


def programme(seed, count=150):
    """Cues at up to 17 characters a second, most of them chained, over many dropped frame numbers."""
    chance, cues, time = random.Random(seed), [], 3000
    for _ in range(count):
        lines = [" ".join(chance.choices(WORDS, k=chance.randint(1, 4))) for _ in range(chance.randint(1, 2))]
        text = "\n".join(lines)
        look = chance.choice([(), (), (), (("italic", ""),), (("color", "#ffff00"),)])
        length = max(len(text) * 1000 // 17 + chance.randint(1, 900), 1900)
        spans = tuple(Span(0, len(text), *style) for style in look)
        cues.append(Cue(time, time + length, text, spans=spans, position=chance.choice([2, 2, 8])))
        time += length + chance.choice([0, 40, 80, 80, 300, 30_000])
    return cues


@pytest.fixture
def scc(settings):
    return lambda *cues, **others: render_subtitles(Document.of(settings, cues, **others), "scc").decode()


@pytest.fixture
def losses(settings):
    return lambda *cues: " ".join(map(str, export_losses(Document.of(settings, cues), "scc")))


def trimmed(text):
    return "\n".join(line.strip() for line in text.strip().split("\n"))


def by_ttconv(text):
    def words(element):
        if isinstance(element, model.Text):
            return element.get_text()
        return "\n" if isinstance(element, model.Br) else "".join(map(words, element))

    paragraphs = [each for division in ttconv.to_model(text).get_body() for each in division]
    return [(each.get_begin() * 1000, each.get_end() * 1000, trimmed(words(each))) for each in paragraphs]


def by_ffmpeg(text, folder):
    (folder / "ours.scc").write_bytes(text.encode())
    command = ["ffmpeg", "-v", "error", "-i", folder / "ours.scc", "-f", "ass", "-"]
    events = re.findall(r"Dialogue: (?:[^,]*,){9}(.*)", subprocess.check_output(command, encoding="utf-8"))
    return [trimmed(re.sub(r"\{\\.*?\}|\\h", "", each).replace("\\N", "\n")) for each in events]


@pytest.mark.parametrize("seed", range(2))
def test_ttconv_reads_the_same_text_within_a_frame(scc, losses, seed):
    cues = programme(seed)
    assert not losses(*cues)
    for cue, (start, end, text) in zip(cues, by_ttconv(scc(*cues)), strict=True):
        assert (text, abs(start - cue.start) < FRAME, abs(end - cue.end) < FRAME) == (cue.text, True, True)


def test_ffmpeg_reads_the_same_text(scc, tmp_path):
    cues = programme(2)
    assert by_ffmpeg(scc(*cues), tmp_path) == [cue.text for cue in cues]


def test_we_read_the_same_text_styles_and_places(scc, read):
    cues = programme(3)
    looks = [(cue.text, cue.spans, cue.position) for cue in cues]
    assert [(cue.text, cue.spans, cue.position) for cue in read(scc(*cues)).cues] == looks


def every_character():
    signs = sorted({*codes.BASIC.values(), *codes.SPECIAL.values(), *codes.EXTENDED.values()} - {" "})
    return [Cue(at * 6000 + 6000, at * 6000 + 9000, f"x{sign}{sign}x") for at, sign in enumerate(signs)]


def test_every_character_comes_back_also_twice_running(scc, read):
    cues = every_character()
    assert [cue.text for cue in read(scc(*cues)).cues] == [cue.text for cue in cues]


def test_the_other_readers_differ_only_in_how_they_draw_a_few_signs(scc, tmp_path):
    cues = every_character()

    def differing(texts):
        return {cue.text[1] for cue, text in zip(cues, texts, strict=True) if text != cue.text}

    assert differing(text for _, _, text in by_ttconv(scc(*cues))) <= set("—^│┌┐└┘")
    assert differing(by_ffmpeg(scc(*cues), tmp_path)) <= set("'‘—•│{}\\")


def test_every_byte_has_odd_parity(scc):
    data = bytes.fromhex("".join(re.findall(r"\t(.*)\r", scc(*programme(4, 30)))))
    assert data and all(byte.bit_count() % 2 for byte in data)


def test_no_two_pairs_share_a_frame(scc):
    rushed = [replace(cue, start=cue.start // 40, end=cue.end // 40) for cue in programme(5, 60)]
    free = 0
    for timecode, pairs in re.findall(r"(\S+)\t(.*)\r", scc(*rushed)):
        frame = round(parse_timecode(timecode, codes.FPS) / FRAME)
        assert frame >= free
        free = frame + len(pairs.split())
    assert free


def test_a_caption_is_loaded_ahead_and_shown_on_its_drop_frame_timecode(scc):
    assert scc(Cue(60_060, 62_062, "Hi")).split("\r\n\r\n") == [
        "Scenarist_SCC V1.0",
        "00:00:59;21\t94ae 94ae 9420 9420 9476 9476 9723 9723 c8e9",
        "00:01:00;02\t942f 942f",
        "00:01:02;02\t942c 942c",
        "",
    ]


def test_the_start_timecode_is_added_at_any_rate(scc):
    start = parse_timecode("01:00:00:00", fps := Fraction(24000, 1001))
    assert "01:00:10;00\t942f" in scc(Cue(10_010, 12_000, "Hi"), fps=fps, start_timecode=start)


def test_a_caption_with_no_time_to_load_is_late_and_reported(scc, losses, read):
    cue = Cue(0, 400, "Nobody could have loaded this")
    [back] = read(scc(cue)).cues
    assert back.text == cue.text and back.duration >= 400
    told = re.search(r"up to (\d+) ms late \(cue 1\)", losses(cue))
    assert int(told[1]) == pytest.approx(back.start, abs=FRAME)


def test_a_master_s_first_caption_is_loaded_before_its_first_frame(scc):
    start = parse_timecode("01:00:00;00", codes.FPS)
    assert "01:00:00;00\t942f" in scc(Cue(0, 2000, "At once"), fps=codes.FPS, start_timecode=start)


def test_a_caption_needs_only_its_rows_and_one_code_where_the_memory_is_empty(scc, losses, read):
    text = "Thirty characters in this row,\nand thirty more in this one..."  # with their addresses, 32 pairs
    frames = (100, 160, "First"), (200, 233, "Second"), (233, 330, text)
    cues = [Cue(round(start * FRAME), round(end * FRAME), text) for start, end, text in frames]
    assert not losses(*cues)
    assert [cue.text for cue in read(scc(*cues)).cues] == ["First", "Second", text]


def test_no_text_is_left_over_from_an_earlier_caption_however_rushed(scc, tmp_path):
    rushed = [replace(cue, start=cue.start // 4, end=cue.end // 4) for cue in programme(6, 80)]
    wanted, written = [cue.text for cue in rushed], scc(*rushed)
    assert [text for _, _, text in by_ttconv(written)] == wanted
    assert len(by_ffmpeg(written, tmp_path)) == len(wanted)


def test_long_lines_are_broken_again_and_reported(scc, losses, read):
    cue = Cue(5000, 9000, "- When the boats came home, we all ate.\n- " + "x" * 40)
    assert read(scc(cue)).cues[0].lines == [
        "- When the boats came home,",
        "we all ate.",
        "- " + "x" * 30,
        "x" * 10,
    ]
    assert "32 columns" in losses(cue)


@pytest.mark.parametrize("position", [1, 2, 3])
@pytest.mark.parametrize("length", [28, 30, 31, 32])
def test_codes_never_push_text_off_the_screen(scc, tmp_path, position, length):
    text = "ab " + "c" * (length - 3)
    spans = (Span(0, length, "italic"), Span(0, length, "color", "cyan"))
    [shown] = by_ffmpeg(scc(Cue(5000, 9000, text, spans=spans, position=position)), tmp_path)
    assert shown.split() == text.split()


def test_a_style_within_a_line_adds_no_space(scc, read):
    spans = (Span(4, 11, "italic"), Span(13, 16, "italic"), Span(13, 16, "color", "#00ffff"))
    [back] = read(scc(Cue(5000, 9000, "The Titanic, she said", spans=spans))).cues
    assert (back.text, back.spans) == ("The Titanic, she said", (Span(4, 16, "italic"), spans[2]))


def test_cues_that_overlap_share_the_screen(scc, read):
    back = read(scc(Cue(5000, 15_000, "EXIT", position=8), Cue(8000, 11_000, "This way."))).cues
    assert [cue.text for cue in back] == ["EXIT", "EXIT\nThis way.", "EXIT"]


@pytest.mark.parametrize(
    ("cues", "told"),
    [
        (
            [Cue(5000, 7200, "One"), Cue(7000, 9000, "Two")],
            "briefly overlap the next end when it starts (cue 1)",
        ),
        ([Cue(5000, 7000, "5 € for the œuf…")], "“œ” as “oe”, “…” as “...”, “€” as “EUR”"),
        ([Cue(5000, 7000, "Hey", spans=(Span(0, 3, "color", "orange"),))], "nearest of SCC's seven"),
        ([Cue(5000, 7000, "unfair", spans=(Span(0, 2, "italic"),))], "one style throughout"),
        ([Cue(5000, 7000, "Hey", spans=(Span(0, 3, "bold"),))], "Bold cannot be kept"),
        ([Cue(5000, 7000, "Hey"), Cue(8000, 9000, "")], "no text cannot be kept (cue 2)"),
    ],
)
def test_what_changes_is_reported(losses, cues, told):
    assert told in losses(*cues)


def test_a_cue_of_too_many_rows_is_shown_in_parts(scc, losses, read):
    cue = Cue(5000, 11_000, "One\ntwo,\nthree\nfour\nfive")
    assert [part.text for part in read(scc(cue)).cues] == ["One\ntwo,", "three\nfour\nfive"]
    assert "shown in parts" in losses(cue)


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        (list("abcde"), "at 00:00:05.000 there are 5 cues at once"),
        (["Привет"], "only Latin letters"),
    ],
)
def test_what_cannot_be_shown_is_refused(scc, texts, reason):
    with pytest.raises(SubtoolError, match=reason):
        scc(*(Cue(5000, 7000, text) for text in texts))


def test_an_opened_file_keeps_its_places_and_its_kind_of_timecode(read, opened):
    lines = ["01:00:03:00\t9152 9152 97a1 97a1 c8e9 942f 942f", "01:00:05:00\t942c 942c"]
    again = render_subtitles(opened(read("\n\n".join(["Scenarist_SCC V1.0", *lines]))), "scc").decode()
    assert "9152 9152 97a1 97a1 c8e9" in again and "01:00:03:05\t942f" in again
