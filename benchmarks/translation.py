"""Laying a translation on its template: where the words land, with and without missing and foreign sentences.

Each translation in shared/data/translation is joined into one paragraph and laid on the English file. A word
is right if its cue overlaps the one that its translator put it in. Cues that were left in English are left
out of the paragraph.
"""

import argparse
import random
import sys
import time
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from common import DATA, header, row

import subtool
from subtool.core.model.cue import Cue
from subtool.core.model.document import Document
from subtool.core.text.words import has_final_mark

FOLDER = DATA / "translation"
# These set the constants of engine/translation. The others set none.
TUNED = ("sintel", "pepper-and-carrot-6", "internets-own-boy/nl")
# Its text was poured onto the English file's times, minutes away from what it translates.
MISTIMED = "internets-own-boy/fr"
SHARE = 0.05  # of the sentences go missing, and as many foreign ones are added
PARTIAL = 0.25  # of the sentences that run over several cues lose the words of one


class Token(NamedTuple):
    text: str
    cue: Cue | None  # its translator's; None in a foreign sentence


class Score(NamedTuple):
    right: float  # per cent of the words
    rest: float  # the same, of those that are left when sentences are missing and added
    rest_before: float  # and of those same words in the whole text
    gaps: tuple[int, int]  # missing sentences that are marked, and all of them
    foreign: tuple[int, int]
    spread: tuple[
        int, int
    ]  # partial sentences with a word in a wrong cue that is not marked, and all of them
    marked: float  # per cent of the cues, in the whole text
    too_long: int  # lines that are one word, such as a web address, and over the limit
    seconds: float


def translations(wanted: Sequence[str]) -> Iterator[Path]:
    for path in sorted(FOLDER.glob("*/??.*")):
        if path.stem != "en" and (not wanted or name_of(path).startswith(tuple(wanted))):
            yield path


def name_of(path: Path) -> str:
    return f"{path.parent.name}/{path.stem}"


@cache
def template_of(path: Path) -> Document:
    return subtool.load(path.with_stem("en"))


@cache
def tokens_of(path: Path) -> list[Token]:
    """A cue is untranslated if it has three words or more, and the English file has the same."""
    english = {tuple(cue.text.split()) for cue in template_of(path).cues if len(cue.text.split()) > 2}
    cues = (cue for cue in subtool.load(path).cues if tuple(cue.text.split()) not in english)
    return [Token(text, cue) for cue in cues for text in cue.text.split()]


def sentences_of(tokens: Sequence[Token]) -> list[list[Token]]:
    """Split where a final mark meets a capital. The product's own rule is not used."""
    sentences: list[list[Token]] = [[]]
    for token, following in zip(tokens, [*tokens[1:], tokens[0]], strict=True):
        sentences[-1].append(token)
        if has_final_mark(token.text) and following.text.lstrip('¿¡"«“-')[:1].isupper():
            sentences.append([])
    return [sentence for sentence in sentences if sentence]


def disturbed(path: Path, tokens: Sequence[Token], seed: int) -> tuple[list[Token], list[list[Token]]]:
    """Take sentences out, and put in some of other programmes in the same language. Return both."""
    rng, sentences = random.Random(f"{name_of(path)} {seed}"), sentences_of(tokens)
    others = [other for other in FOLDER.glob(f"*/{path.stem}.*") if other != path]
    foreign = [sentence for other in sorted(others) for sentence in sentences_of(tokens_of(other))]
    count = max(round(SHARE * len(sentences)), 1)
    missing = [sentences.pop(rng.randrange(len(sentences))) for _ in range(count)]
    for sentence in rng.choices(foreign, k=count):
        sentences.insert(rng.randrange(len(sentences) + 1), [Token(token.text, None) for token in sentence])
    return [token for sentence in sentences for token in sentence], missing


def halved(path: Path, tokens: Sequence[Token], seed: int) -> tuple[list[Token], list[list[Token]]]:
    """Take the words of one cue out of some sentences that have several. Return all, and those too."""
    rng, left, partial = random.Random(f"{name_of(path)} {seed}"), [], []
    for sentence in sentences_of(tokens):
        parts = [list(part) for _, part in groupby(sentence, lambda token: token.cue)]
        if len(parts) > 1 and rng.random() < PARTIAL:
            if (gone := rng.randrange(len(parts))) == len(parts) - 1:
                last = parts[-2][-1]
                parts[-2][-1] = last._replace(text=last.text.rstrip(",;:") + ".")
            elif gone == 0:
                parts[1][0] = parts[1][0]._replace(text=parts[1][0].text[0].upper() + parts[1][0].text[1:])
            sentence = [token for at, part in enumerate(parts) if at != gone for token in part]
            partial.append(sentence)
        left += sentence
    return left, partial


def landed(tokens: Sequence[Token], laid: Document) -> list[Cue]:
    """Find each word's cue. It fails on a changed word, an overfull line or a cue outside its source."""
    assert laid.template
    sources, guide = {cue.id: cue for cue in laid.template.cues}, laid.settings.guide
    shown = [(text, cue) for cue in laid.cues for text in cue.text.split()]
    for cue in laid.cues:
        [source] = (sources[id] for id in cue.sources)
        assert source.start <= cue.start <= cue.end <= source.end, cue
        assert len(cue.lines) <= guide.max_lines, cue
        assert all(guide.length(line) <= guide.max_cpl for line in cue.lines if " " in line), cue
    cues, at = [], 0
    for token in tokens:
        at += shown[at][0] == guide.dash.strip() != token.text  # a dash for two speakers is no word
        assert shown[at][0] == token.text, (shown[at], token)
        cues.append(shown[at][1])
        at += 1
    assert at == len(shown)
    return cues


def overlap(one: Cue, other: Cue) -> bool:
    return min(one.end, other.end) > max(one.start, other.start)


def lay(path: Path, tokens: Sequence[Token]) -> tuple[Document, list[Cue]]:
    laid = subtool.translate(template_of(path), " ".join(token.text for token in tokens), lang=path.stem)
    return laid, landed(tokens, laid)


def rightly(tokens: Sequence[Token], cues: Sequence[Cue]) -> dict[int, bool]:
    return {id(token): overlap(token.cue, cue) for token, cue in zip(tokens, cues, strict=True) if token.cue}


def is_marked(cue: Cue) -> bool:
    return bool(cue.pending) or not cue.text


def spread_unmarked(path: Path, tokens: Sequence[Token], seed: int) -> tuple[int, int]:
    left, partial = halved(path, tokens, seed)
    cues = lay(path, left)[1]
    right, marked = (
        rightly(left, cues),
        {id(token) for token, cue in zip(left, cues, strict=True) if cue.pending},
    )
    return sum(any(not right[id(each)] and id(each) not in marked for each in own) for own in partial), len(
        partial
    )


def score(path: Path, seed: int) -> Score:
    tokens, start = tokens_of(path), time.process_time()
    laid, cues = lay(path, tokens)
    seconds, whole = time.process_time() - start, rightly(tokens, cues)
    changed, missing = disturbed(path, tokens, seed)
    gappy, placed = lay(path, changed)
    rest, marks = rightly(changed, placed), [cue for cue in gappy.cues if is_marked(cue)]
    gaps = [any(token.cue and overlap(token.cue, mark) for token in gap for mark in marks) for gap in missing]
    runs = groupby(zip(changed, placed, strict=True), lambda pair: pair[0].cue is None)
    foreign = [any(is_marked(cue) for _, cue in run) for is_foreign, run in runs if is_foreign]
    return Score(
        100.0 * mean(whole.values()),
        100.0 * mean(rest.values()),
        100 * mean(whole[token] for token in rest),
        (sum(gaps), len(gaps)),
        (sum(foreign), len(foreign)),
        spread_unmarked(path, tokens, seed),
        100.0 * mean(map(is_marked, laid.cues)),
        sum(len(line) > laid.settings.guide.max_cpl for cue in laid.cues for line in cue.lines),
        seconds,
    )


def summary(name: str, scores: Sequence[Score]) -> None:
    right, rest, before, marked = (
        mean(getattr(each, key) for each in scores) for key in ("right", "rest", "rest_before", "marked")
    )
    gaps, foreign, spread = (
        "{} of {}".format(*map(sum, zip(*(getattr(each, key) for each in scores), strict=True)))
        for key in ("gaps", "foreign", "spread")
    )
    too_long, seconds = sum(each.too_long for each in scores), max(each.seconds for each in scores)
    row(name, right, marked, before - rest, gaps, foreign, spread, too_long, seconds)


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="such as sintel or sintel/fr (default: all)")
    parser.add_argument("--seed", type=int, default=0, help="of the missing and foreign sentences")
    args = parser.parse_args(arguments)
    disturbances = "Points lost", "Gaps marked", "Foreign marked", "Parts spread unmarked"
    header(["", "Words right, %", "Cues marked, %", *disturbances, "Long lines", "CPU s"])
    scores = {}
    for path in translations(args.names):
        scores[name_of(path)] = score(path, args.seed)
        summary(name_of(path), [scores[name_of(path)]])
    for title, is_tuned in (("Those that set the constants", True), ("The others", False)):
        if own := [each for name, each in scores.items() if name.startswith(TUNED) == is_tuned]:
            summary(f"{title} ({len(own)})", own)
    summary(f"All ({len(scores)})", list(scores.values()))
    if scores.pop(MISTIMED, None) and scores:
        summary(f"All but {MISTIMED}", list(scores.values()))


if __name__ == "__main__":
    main(sys.argv[1:])
