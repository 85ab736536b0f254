"""The JSON of Whisper, WhisperX, whisper-timestamped and whisper.cpp."""

import json
import math
import re
from typing import Any

from subtool.core.document import Timing, Transcript
from subtool.core.errors import SubtoolError
from subtool.formats.rules import language_code
from subtool.formats.tidy import tidy_text
from subtool.formats.timed import Passage, Piece, settle, timed_words

_OPENS_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
_CONTROL_TOKEN = re.compile(r"\[_\w+\]|<\|.*?\|>")
_LONGEST = 1000 * 3600 * 1000


def recognises(text: str) -> bool:
    return bool(_OPENS_JSON.match(text))


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise SubtoolError(f"{place}: the JSON is damaged or cut short ({error.msg}).") from error
    except (ValueError, RecursionError) as error:
        raise SubtoolError("the JSON is nested too deeply or holds an endless number.") from error


def _objects(value: Any, place: str) -> list[dict[str, Any]]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise SubtoolError(f"{place} must be a list of objects.")
    return value


def _time(value: Any, unit: int, place: str) -> int | None:
    try:
        time = math.nan if value is None else float(value) * unit
    except (TypeError, ValueError, OverflowError):
        time = math.inf
    if isinstance(value, bool) or abs(time) > _LONGEST:
        raise SubtoolError(f"{place}: {json.dumps(value)[:40]} is not a time. Write seconds, as in 12.5.")
    return None if math.isnan(time) else round(time)


def _piece(item: dict[str, Any], place: str) -> Piece:
    text = item.get("word", item.get("text", None if "words" not in item else ""))
    if not isinstance(text, str):
        raise SubtoolError(f"{place} has no text.")
    if isinstance(item.get("offsets"), dict):  # whisper.cpp
        start, end = (_time(item["offsets"].get(key), 1, place) for key in ("from", "to"))
    else:
        start, end = (_time(item.get(key), 1000, place) for key in ("start", "end"))
    speaker = "" if item.get("speaker") is None else str(item["speaker"])
    return Piece(_CONTROL_TOKEN.sub("", tidy_text(text)), start, end, tidy_text(speaker))


def _passage(segment: dict[str, Any], place: str, now: int, runs_on: bool) -> Passage:
    """`now` is when the last segment ended."""
    whole = _piece(segment, place)
    items = _objects(segment.get("tokens" if runs_on else "words") or [], f"{place}: its words")
    pieces = [_piece(item, f"{place}, word {number}") for number, item in enumerate(items, 1)]
    # Pieces bring their own spaces ("l", "'équipe", " de"), except in the programs that give whole words.
    joiner = "" if any(piece.text.startswith(" ") for piece in pieces) else " "
    text = whole.text if whole.text.strip() else joiner.join(piece.text for piece in pieces)
    known = [time for piece in pieces for time in (piece.start, piece.end) if time is not None]
    start = min(known, default=now) if whole.start is None else whole.start
    end = max(known, default=start) if whole.end is None else whole.end
    # whisper.cpp may end a segment inside a word, and then the next one has no space before it.
    parted = not runs_on or text.startswith(" ")
    return Passage("\n" * parted + re.sub(r"[ \t]+", " ", text.strip()), start, end, whole.speaker, pieces)


def _segments(root: Any) -> list[dict[str, Any]]:
    if isinstance(root.get("words"), list) and {"text", "duration"} <= root.keys():
        return [{"text": root["text"], "words": root["words"]}]  # OpenAI's service lists the words apart
    for key in ("segments", "transcription"):
        if key in root:
            return _objects(root[key], f"“{key}”")
    raise SubtoolError("this JSON is neither a Whisper transcript (it has no “segments”) nor a project.")


def _timing(passages: list[Passage], word_count: int) -> Timing:
    timed = sum(piece.start is not None for passage in passages for piece in passage.pieces)
    if not any(passage.end for passage in passages):
        return "none"
    return "word" if timed * 2 >= word_count or len(passages) >= word_count > 1 else "passage"


def read(text: str) -> Transcript:
    root = parse_json(text)
    root = root if isinstance(root, dict) else {"segments": root}
    passages: list[Passage] = []
    for number, segment in enumerate(_segments(root), 1):
        now = passages[-1].end if passages else 0
        passages.append(_passage(segment, f"segment {number}", now, "transcription" in root))
    words = settle(timed_words(passages))
    if not words:
        raise SubtoolError("this transcript has no words.")
    stated = root["result"] if isinstance(root.get("result"), dict) else root
    return Transcript(
        words, _timing(passages, len(words)), language=language_code(str(stated.get("language")))
    )
