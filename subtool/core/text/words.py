"""From text to words and back."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Any

import regex

from subtool.core.model.cue import Word
from subtool.core.model.spans import Span, Spans, shift_spans, slice_spans, tidy_spans
from subtool.core.text.direction import MARKS

# A no-break space holds its neighbours together.
_LOWER_START = regex.compile(r"\W*\p{Ll}")
_CHUNK = regex.compile(r"[\S\xa0\u2007\u202f]+")
_OPENING = regex.compile(r"[\p{Ps}\p{Pi}¿¡]+")
_MARKS = regex.compile(r"[^\w&+=<>@#/*$€£§♪]+")
_DASH = regex.compile(rf"^[ \t]*([{MARKS}]*[-‐–—](?![-–—\d])[ \t\xa0]*)(?=\S)", regex.MULTILINE)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]")
_UNSPACED_EDGE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\u3001-\u303f\uff01-\uff1fー]{2}")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_THAI = regex.compile(r"\p{Thai}")
_LONGEST_PHRASE = 10
_SYLLABLE = regex.compile(
    r"[\p{Ps}\p{Pi}เ-ไ]*(?:[A-Za-z0-9]+|\X)[\p{Pe}\p{Pf}\p{Po}ーぁぃぅぇぉっゃゅょァィゥェォッャュョะาๆ]*"
)
_LONGEST_QUOTATION = 400  # characters
_QUOTATION = regex.compile(rf'" [^"\n]{{1,{_LONGEST_QUOTATION}}}"(?!\w)')
_OPENS_LYRIC = regex.compile(r"(?<=^(?:[-–—] ?)?|[:#\])] )# (?!of )(?=\W{0,3}\p{L})", regex.MULTILINE)
_CLOSES_LYRIC = regex.compile(r"#(?! \d)")
# A piece that opens with a mark, or a character beyond Latin, Greek, Cyrillic and their punctuation.
_UNUSUAL = re.compile(r"(?<!\S)(?:[^\w\s]|_)|[^\n -~\xa1-\u052f\u2010-\u2027€]")
_PIECE = re.compile(r"\S+")
_EDGES = regex.compile(r"^\W+|\W+$")
_SENTENCE_END = regex.compile(r"[.?!…。？！؟][\s\p{Pe}\p{Pf}\p{Cf}\"']*$")


def bare(text: str) -> str:
    """Spell a word as lists and comparisons do: lower case, straight apostrophe, no marks around it."""
    return text.lower() if text.isalnum() else _EDGES.sub("", text).lower().replace("’", "'")


def listed(text: str) -> frozenset[str]:
    """Read a list of words, in which _ joins those of a phrase."""
    return frozenset(word.replace("_", " ") for word in text.split())


def has_final_mark(text: str) -> bool:
    return not text[-1:].isalnum() and bool(_SENTENCE_END.search(text))


def starts_in_lower_case(text: str) -> bool:
    """Whether a word's first letter, after any marks, is a small one."""
    return bool(_LOWER_START.match(text))


def is_unspaced(left: str, right: str) -> bool:
    """Whether two pieces of text meet in a script that is written without spaces."""
    return bool(_UNSPACED_EDGE.fullmatch(left[-1:] + right[:1]))


@cache
def _phrase_parser(script: str) -> Any:
    import budoux

    return getattr(budoux, f"load_default_{script}_parser")()


def _phrases(chunk: str) -> Iterator[str]:
    """Split Chinese, Japanese or Thai into the pieces between which a line may break."""
    if _THAI.search(chunk):
        script, longest = "thai", 2 * _LONGEST_PHRASE
    elif _KANA.search(chunk):
        script, longest = "japanese", _LONGEST_PHRASE
    else:
        script, longest = "simplified_chinese", _LONGEST_PHRASE
    for phrase in _phrase_parser(script).parse(chunk):
        yield from _SYLLABLE.findall(phrase) if len(phrase) > longest else [phrase]


def _opens_a_quotation(text: str, at: int) -> bool:
    """Whether a straight quotation mark with spaces around it is the first of a pair."""
    line = text.rfind("\n", 0, at) + 1
    is_first = text.count('"', max(line, at - _LONGEST_QUOTATION), at) % 2 == 0
    follows_a_colon = text[max(at - 2, 0) : at] == ": "
    return follows_a_colon or (is_first and bool(_QUOTATION.match(text, at)))


def _is_note(text: str, start: int, end: int, singing: bool) -> bool:
    """Whether this piece of a text is a note. So is the # around a lyric, as teletext has no notes."""
    if text[start:end] != "#":
        return not text[start:end].strip("♪♫♬")
    return bool(_OPENS_LYRIC.match(text, start) or (singing and _CLOSES_LYRIC.match(text, start)))


def word_ranges(text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    """Find where each word of text[start:end] starts and ends."""
    ranges: list[tuple[int, int]] = []
    waiting = False  # the last range is an opening mark that still needs its word
    singing = False
    for chunk in _CHUNK.finditer(text, start, len(text) if end is None else end):
        pieces = _phrases(chunk[0]) if not chunk[0].isascii() and _UNSPACED.search(chunk[0]) else [chunk[0]]
        at = chunk.start()
        for piece in pieces:
            stop = at + len(piece)
            mark = not piece[0].isalnum() and bool(_MARKS.fullmatch(piece))
            opens = mark and (not ranges or bool(_OPENING.fullmatch(piece)))
            if piece == '"':
                opens = opens or _opens_a_quotation(text, at)
            elif _is_note(text, at, stop, singing):  # notes come in pairs around a sung line
                line_start = not ranges or "\n" in text[ranges[-1][1] : at]
                line_end = text[stop : stop + 1] in ("", "\n")
                opens = line_start or not (singing or line_end)
                mark, singing = True, opens
            if waiting or (mark and not opens):
                ranges[-1] = (ranges[-1][0], stop)
            else:
                ranges.append((at, stop))
            waiting = opens
            at = stop
    return ranges


def locate_words(text: str, dialogue: bool = True) -> list[tuple[int, int, bool]]:
    """Find each word's start and end, and whether a dialogue dash (which is no word) comes before it."""
    if not _UNUSUAL.search(text):  # as with most cues, spaces alone part the words
        return [(*piece.span(), False) for piece in _PIECE.finditer(text)]
    dashes = [found.span(1) for found in _DASH.finditer(text)] if dialogue else []
    starts = [0, *(end for _, end in dashes)]
    ends = [*(start for start, _ in dashes), len(text)]
    return [
        (*word, turn > 0 and index == 0)
        for turn, (start, end) in enumerate(zip(starts, ends, strict=True))
        for index, word in enumerate(word_ranges(text, start, end))
    ]


def dash_end(line: str) -> int:
    """Find where the dialogue dash that opens a line ends, with its space. 0 if there is none."""
    return found.end() if (found := _DASH.match(line)) else 0


def split_words(text: str, spans: Spans = (), dialogue: bool = True) -> list[Word]:
    """Split a text into untimed words. With `dialogue`, a dash that opens a line is a change of speaker."""
    words: list[Word] = []
    last_end = 0
    for start, end, turn in locate_words(text, dialogue):
        word, between = text[start:end].replace("\n", " "), text[last_end:start]
        glued = bool(words) and (not between or (between == "\n" and is_unspaced(words[-1].text, word)))
        words.append(Word(word, 0, 0, "", turn, glued, spans and slice_spans(spans, start, end)))
        last_end = end
    return words


def join_lines(lines: Sequence[Sequence[Word]], prefixes: Sequence[str] = ()) -> tuple[str, Spans]:
    """Join lines of words into a text and its spans, each line after any prefix (a dialogue dash)."""
    text = ""
    spans: list[Span] = []
    for number, line in enumerate(lines):
        if number:
            text += "\n"
        if prefixes:
            text += prefixes[number]
        for index, word in enumerate(line):
            if index and not word.glued:
                text += " "
            if word.spans:
                spans += shift_spans(word.spans, len(text))
            text += word.text
    return text, tidy_spans(spans, text)


def join_words(words: Sequence[Word]) -> str:
    return join_lines([words])[0]


def spaced_length(words: Sequence[Word]) -> int:
    """Count characters with a space after each word: near enough to rank or to pace, but not to lay out."""
    return sum(len(word.text) + 1 for word in words)


def spaced_edges(words: Sequence[Word]) -> list[int]:
    """Give the `spaced_length` before each word, and then that of them all."""
    return [0, *accumulate(len(word.text) + 1 for word in words)]


def spread_times(words: Sequence[Word], start: int, end: int) -> list[Word]:
    """Share a stretch of time among words by their length."""
    edges = spaced_edges(words)
    times = [start + max(end - start, 0) * edge // max(edges[-1], 1) for edge in edges]
    return [word.at(times[index], times[index + 1]) for index, word in enumerate(words)]
