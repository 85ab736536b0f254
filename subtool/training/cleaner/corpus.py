"""Sentences whose stumbles are known, from marked text and from pairs of transcripts."""

import gzip
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache
from itertools import groupby, pairwise
from pathlib import Path
from random import Random

import regex

from subtool.core.errors import SubtoolError
from subtool.core.model.language import Language
from subtool.core.text.spelling import closing_marks
from subtool.core.text.words import bare, split_words
from subtool.engine.stumbles.choice import runs_of
from subtool.engine.stumbles.runs import places_of
from subtool.files import read_text
from subtool.rules.languages import load_language
from subtool.training import condenser

KEPT, STUMBLE, UNKNOWN = 0, 1, -1
_MOST_WORDS = 70
_LONGEST_RUN = 10  # an editor who drops more than this is rewriting
_FEWEST_COMMAS = 0.1  # where fewer outlive a stumble, they were taken out by rule and teach nothing
_CHOICE = regex.compile(r"\(([^()]*\|[^()]*)\)")
_DRAWS = 24
_BREAK_TAG = regex.compile(r" ?<eo[lb]>")


@dataclass(frozen=True)
class StumbleExample:
    words: tuple[str, ...]
    labels: tuple[int, ...]
    # 1 where a mark follows the word in the clean text, 0 where none does, or UNKNOWN.
    commas: tuple[int, ...]
    language: str
    origin: str  # "pair", "marked", or "fluent" for text that has no stumbles of its own


rules = cache(load_language)


def _written(text: str) -> list[str]:
    return [word.text for word in split_words(text, dialogue=False)]


def aligned(said: Sequence[str], shown: Sequence[str]) -> tuple[list[int], list[int]]:
    """Label each word said, and find the kept ones in `shown`. Of a repeat, the first went."""
    labels, matched = [KEPT] * len(said), list[int]()
    for change, start, stop, first, last in SequenceMatcher(None, said, shown, autojunk=False).get_opcodes():
        if change == "equal":
            matched += range(first, last)
        elif change == "replace":
            labels[start:stop] = [UNKNOWN] * (stop - start)
        elif change == "delete":
            while start and labels[start - 1] == KEPT and said[start - 1] == said[stop - 1]:
                start, stop = start - 1, stop - 1
            labels[start:stop] = [STUMBLE] * (stop - start)
    return labels, matched


def _without_taste(said: Sequence[str], labels: list[int], language: Language) -> list[int]:
    """Put back what an editor drops by taste and a speaker meant: "So,", "actually", "very, very"."""
    fillers = places_of(language.filled_pauses | language.fillers, said)
    markers = places_of(language.markers | language.coordinators, said)
    mended = list(labels)
    for label, group in groupby(range(len(said)), labels.__getitem__):
        run = list(group)
        rest = [at for at in run if at not in fillers]
        if label != STUMBLE or not rest:
            continue
        following = said[run[-1] + 1 : run[-1] + 2]
        is_repeated = said[rest[0]] in following
        is_emphasis = is_repeated and all(said[at] in language.emphatics for at in rest)
        if is_emphasis or (markers.issuperset(rest) and not is_repeated):
            verdict = KEPT
        else:
            verdict = STUMBLE if len(rest) <= _LONGEST_RUN else UNKNOWN
        for at in rest:
            mended[at] = verdict
    return [
        STUMBLE if word in language.filled_pauses else one for word, one in zip(said, mended, strict=True)
    ]


def _set_off_fillers(words: Sequence[str], language: Language) -> Iterator[int]:
    """The places of each ", you know,", which editors drop only now and then."""
    for run in runs_of(places_of(language.fillers, list(map(bare, words)))):
        opens = run.start == 0 or not words[run.start - 1][-1].isalnum()
        if opens and words[run.stop - 1].endswith(","):
            yield from run


def _own_commas(words: Sequence[str], labels: Sequence[int]) -> tuple[int, ...]:
    """The marks as they are written, but for those before a stumble, which may be its own."""
    return tuple(
        int(bool(closing_marks(word))) if label == later == KEPT else UNKNOWN
        for word, label, later in zip(words, labels, [*labels[1:], KEPT], strict=True)
    )


def _paired(words: Sequence[str], target: Sequence[str], code: str) -> StumbleExample:
    said = list(map(bare, words))
    edited, matched = aligned(said, list(map(bare, target)))
    labels = _without_taste(said, edited, rules(code))
    for at in _set_off_fillers(words, rules(code)):
        labels[at] = STUMBLE
    commas = [UNKNOWN] * len(words)
    kept = [at for at, label in enumerate(edited) if label == KEPT]
    for (at, stop), theirs in zip(pairwise([*kept, len(words)]), matched, strict=True):
        if labels[at : stop + 1] == edited[at : stop + 1]:
            commas[at] = int(bool(closing_marks(target[theirs])))
    return StumbleExample(tuple(words), tuple(labels), tuple(commas), code, "pair")


def _commas_before_stumbles(example: StumbleExample) -> Iterator[int]:
    """What became of each comma that stood before a stumble, short of the sentence's end."""
    for run in runs_of(at for at, label in enumerate(example.labels) if label == STUMBLE):
        is_inside = run.start > 0 and run.stop < len(example.words)
        if (
            is_inside
            and example.words[run.start - 1].endswith(",")
            and example.commas[run.start - 1] != UNKNOWN
        ):
            yield example.commas[run.start - 1]


def holds_pairs(path: Path) -> bool:
    """Tell packed pairs of transcripts from packed subtitles, whose names end alike."""
    if not path.name.endswith(".jsonl.gz"):
        return False
    with gzip.open(path) as lines:
        return b'"targets"' in lines.readline()


def read_pairs(path: Path) -> list[tuple[list[str], list[str]]]:
    """Read the words of each verbatim transcript in a file, beside those of its edited one."""
    try:
        text = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else read_text(path)
        rows = [json.loads(line) for line in text.splitlines() if line.strip()]
        return [(_written(row["source"]), _written(row["targets"][0])) for row in rows]
    except (OSError, EOFError, ValueError, LookupError, TypeError) as error:
        raise SubtoolError(f"{path}: expected a “source” and “targets” on each line ({error}).") from error


def _from_pairs(path: Path, code: str) -> list[StumbleExample]:
    examples = [_paired(words, target, code) for words, target in read_pairs(path) if words]
    commas = [comma for example in examples for comma in _commas_before_stumbles(example)]
    if sum(commas) > _FEWEST_COMMAS * len(commas):
        return examples
    return [replace(example, commas=_own_commas(example.words, example.labels)) for example in examples]


def _spelt_out(line: str) -> list[str]:
    """Some of the sentences that a pattern such as "(We|They) gave in in (May|June)" stands for."""
    rng = Random(line)
    drawn = (_CHOICE.sub(lambda found: rng.choice(found[1].split("|")), line) for _ in range(_DRAWS))
    return sorted(set(drawn))


def _from_marked(path: Path, code: str) -> Iterator[StumbleExample]:
    text = _BREAK_TAG.sub("", read_text(path))
    for line in (one for pattern in text.splitlines() for one in _spelt_out(pattern)):
        marked = condenser.parse_marked(line.replace("{", "{1|"), "")
        stumbles = {at for first, length, _ in marked.spans for at in range(first, first + length)}
        labels = tuple(STUMBLE if at in stumbles else KEPT for at in range(len(marked.words)))
        commas = _own_commas(marked.words, labels)
        yield StumbleExample(marked.words, labels, commas, code, "marked" if "{" in text else "fluent")


def _from_cuts(path: Path, code: str) -> Iterator[StumbleExample]:
    """The sentences with no stumble. The first tier of cuts holds those, and discourse markers too."""
    language = rules(code)
    for example in condenser.read_examples(path):
        said = list(map(bare, example.words))
        empty = {
            at for first, length, tier in example.spans if tier == 1 for at in range(first, first + length)
        }
        if empty <= places_of(language.markers, said) - places_of(language.fillers, said):
            labels = (KEPT,) * len(said)
            yield StumbleExample(example.words, labels, _own_commas(example.words, labels), code, "fluent")


_READERS: dict[str, Callable[[Path, str], Iterable[StumbleExample]]] = {
    "txt": _from_marked,
    "jsonl": _from_pairs,
    "jsonl.gz": _from_pairs,
    "tsv": _from_cuts,
}


def read_examples(source: Path) -> list[StumbleExample]:
    """From a file named like `calls.en.txt`, or from a folder of them."""
    examples: list[StumbleExample] = []
    for path in sorted(source.rglob("*.??.*")) if source.is_dir() else [source]:
        name = regex.search(r"\.([a-z]{2})\.(txt|jsonl|jsonl\.gz|tsv)$", path.name)
        if not name:
            raise SubtoolError(f"{path} must be named for its language and kind, like calls.en.txt.")
        examples += _READERS[name[2]](path, name[1])
    if not (usable := [example for example in examples if 0 < len(example.words) <= _MOST_WORDS]):
        raise SubtoolError(f"{source} holds no sentences, such as “{{We need to,}} we need to go.”")
    return usable
