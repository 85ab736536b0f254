"""Reworded captions for a blind reader, and the captions that `condense` and `rewrite` leave too fast.

    python benchmarks/rewrite_readings.py en|fr FOLDER [--count 300] [--avoid EARLIER_READINGS]

It captions passages of the set-aside speech under `french-tv`, spoken at about 17 characters a second, until
enough captions have new words or one of `rewrite`'s deletions. It prints no text, and a stopped run goes on.

LANGUAGE-meaning.txt     each such caption beside what was said, to be read for sense and grammar
LANGUAGE-preference.txt  each sentence with new words beside a deletion of the same length, in a random order
LANGUAGE-key.tsv         which of the two is the rewording
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any

from common import DATA, header, row, settings_for
from reading_sample import SET_ASIDE, paced, untimed_words

from subtool.core.model.cue import Word
from subtool.core.model.document import Document, Transcript
from subtool.core.progress import silent
from subtool.core.text.sentence_ends import sentences
from subtool.core.text.words import join_words, split_words
from subtool.engine.ml.store import ModelStore
from subtool.engine.search.caption_search import CaptionSearch, score_breaks
from subtool.engine.search.cues import schedule
from subtool.engine.search.fitting import search_and_verify
from subtool.engine.search.passage import Caption
from subtool.engine.search.scheduler import Scheduler
from subtool.engine.wording.apply_edits import Shortening, apply_edits
from subtool.engine.wording.shortenings import find_shortenings
from subtool.engine.wording.shorter import shorter_forms
from subtool.engine.wording.tidy import tidy
from subtool.formats.assembling import with_inputs
from subtool.formats.inputs import read_input
from subtool.rules.guides import load_guide
from subtool.rules.languages import load_language
from subtool.tasks.checking import summarise

SEED = 1
WORDINGS = ("condense", "rewrite")
PASSAGE = 40  # sentences
CONTEXT = 8  # words
SAME_LENGTH = 3  # characters, either way


def _words(name: str, language: str) -> list[Word]:
    if name.endswith(".gz"):
        return untimed_words(name)
    opened = with_inputs(Document.of(settings_for(language)), [read_input(DATA / name)])
    return split_words(join_words(opened.transcript.words), dialogue=False)


def _runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    return {tuple(words[at : at + CONTEXT]) for at in range(len(words) - CONTEXT + 1)}


def passages(language: str, avoided: str) -> Iterator[list[Word]]:
    """Yield passages that share no run of words with a text, at random and from each source in turn."""
    sources, read = [], _runs(avoided)
    for words in (_words(name, language) for name in SET_ASIDE[language] if not name.endswith(".ctm")):
        starts = [span.start for span in sentences(words, load_language(language))][::PASSAGE]
        own = [words[start:stop] for start, stop in pairwise(starts)]
        own = [passage for passage in own if read.isdisjoint(_runs(join_words(passage)))]
        sources.append(random.Random(SEED).sample(own, len(own)))
    while any(sources):
        yield from [source.pop() for source in sources if source]


def _rewordings(search: CaptionSearch, captions: Sequence[Caption]) -> set[Shortening]:
    """Find the edits that bring new words. A mere shorter form, such as "don't", is none."""
    forms = shorter_forms(search.words, range(len(search.words)), search.language)
    return {one for caption in captions for one in caption.shortenings if one.text}.difference(forms)


def _reworded_captions(search: CaptionSearch, captions: Sequence[Caption]) -> Iterator[dict[str, Any]]:
    """Yield each caption with new words, or a deletion that only `rewrite` makes, with its neighbours."""
    said = ["", *(join_words(search.words[one.span.start : one.span.stop]) for one in captions), ""]
    shown = ["", *(" ".join(map(join_words, one.lines)) for one in captions), ""]
    rewordings = _rewordings(search, captions)
    for at, caption in enumerate(captions):
        has_new_words = not rewordings.isdisjoint(caption.shortenings)
        is_proofread = any(one.reworded for one in caption.shortenings)
        if has_new_words or is_proofread:
            texts = {"said": said[at : at + 3], "shown": shown[at : at + 3]}
            yield texts | {"new": has_new_words, "proofread": is_proofread}


def _text(search: CaptionSearch, span: range, made: Sequence[Shortening]) -> str:
    """Make some shortenings to a sentence. There is no text where they clash."""
    made = sorted(made, key=lambda one: one.start)
    are_apart = all(one.stop <= later.start for one, later in pairwise(made))
    kept = apply_edits(search.words, span, made, search.language) if are_apart else None
    return join_words(list(kept.values())) if kept else ""


def _rival(
    search: CaptionSearch, span: range, kept: Sequence[Shortening], length: int, found: Sequence[Shortening]
) -> str:
    """Bring a sentence to a length by the soundest one or two deletions, besides the shortenings `kept`."""
    inside = [one for one in found if not one.text and one.start in span and one.stop <= span.stop]
    choices = sorted(
        (*combinations(inside, 1), *combinations(inside, 2)),
        key=lambda some: (sum(one.risk for one in some if one.risky), sum(one.cost for one in some)),
    )
    texts = (_text(search, span, [*kept, *some]) for some in choices)
    return next((text for text in texts if text and abs(len(text) - length) <= SAME_LENGTH), "")


def _pairs(search: CaptionSearch, captions: Sequence[Caption], models: ModelStore) -> Iterator[list[str]]:
    """Yield each sentence that got new words: as it was said, as it is shown, and as long by deleting."""
    made, settings = [one for caption in captions for one in caption.shortenings], search.settings
    own = {
        span: [one for one in made if one.start in span and one.stop <= span.stop]
        for span in sentences(search.words, search.language)
    }
    rewordings = _rewordings(search, captions)
    spans = [span for span, edits in own.items() if not rewordings.isdisjoint(edits)]
    found = find_shortenings(search.words, spans, settings, search.language, models, silent, bold=True)
    for span in spans:
        shown, kept = _text(search, span, own[span]), [one for one in own[span] if one not in rewordings]
        rival = _rival(search, span, kept, len(shown), found)
        if shown and rival not in ("", shown):
            yield [_text(search, span, []), shown, rival]


def captioned(spoken: list[Word], code: str, models: ModelStore) -> dict[str, Any]:
    """Caption a passage in both wordings, and gather what is to be counted and read."""
    settings = settings_for(code, guide=load_guide("french-tv"), wording="condense")
    timed = paced(spoken, code, random.Random(len(spoken)))
    document = Document.of(settings, transcript=Transcript(timed, "word"))
    search = score_breaks(tidy(timed, settings, models, silent), settings, models, silent)
    scheduler, counts = Scheduler.of(document), {}
    for wording in WORDINGS:
        own = replace(search, settings=replace(settings, wording=wording))
        captions = search_and_verify(own, scheduler, models, silent)
        summary = summarise(document.with_cues(schedule(own, captions, scheduler)))
        counts[wording] = {
            "Captions": summary.captions,
            "Too fast": summary.violations["cps"],
            "Faults expected in their breaks": sum(caption.faults for caption in captions),
        }
    return {
        "counts": counts,
        "captions": list(_reworded_captions(search, captions)),
        "pairs": list(_pairs(search, captions, models)),
    }


def write_sheets(done: Sequence[dict[str, Any]], count: int, language: str, folder: Path) -> None:
    """Write the two readings and the key."""
    meaning, preference, key = [], [], ["case\trewording\n"]
    for number, case in enumerate([case for one in done for case in one["captions"]][:count], 1):
        said, shown = ("{} ⟦{}⟧ {}".format(*case[side]) for side in ("said", "shown"))
        meaning.append(f"{number}. said:  {said}\n    shown: {shown}\n")
    for number, (said, shown, rival) in enumerate((pair for one in done for pair in one["pairs"]), 1):
        both = random.Random(number).sample([shown, rival], 2)
        preference.append(f"{number}. said: {said}\n    A: {both[0]}\n    B: {both[1]}\n")
        key.append(f"{number}\t{'AB'[both.index(shown)]}\n")
    for name, lines in (("meaning.txt", meaning), ("preference.txt", preference), ("key.tsv", key)):
        (folder / f"{language}-{name}").write_text("".join(lines), "utf-8")


def report(done: Sequence[dict[str, Any]]) -> None:
    """Print each wording's counts."""
    header(["Wording", *done[0]["counts"]["rewrite"]])
    for wording in WORDINGS:
        totals: Counter[str] = Counter()
        for one in done:
            totals.update(one["counts"][wording])
        row(wording, *totals.values())


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("language", choices=SET_ASIDE)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--avoid", type=Path, help="a file of text that readers have seen")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    record, models = args.folder / f"{args.language}-passages.json", ModelStore()
    done = json.loads(record.read_text("utf-8")) if record.exists() else []
    for words in list(passages(args.language, args.avoid.read_text("utf-8") if args.avoid else ""))[
        len(done) :
    ]:
        if sum(len(one["captions"]) for one in done) >= args.count:
            break
        done.append(captioned(words, args.language, models))
        record.write_text(json.dumps(done), "utf-8")
        write_sheets(done, args.count, args.language, args.folder)
    report(done)


if __name__ == "__main__":
    main()
