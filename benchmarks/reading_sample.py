"""Random captions that were shortened beyond `clean`, beside what was said, for a blind reader.

    python benchmarks/reading_sample.py en|fr [--count 300] [--seed 0] [--wording W] [--development]
        [--skip SAMPLE]

They come from text on which no wording was tuned: talks, podcasts, a meeting, lessons, an earnings call and
the European Parliament in English, and the Parliament and press briefings in French. Whoever changes the
engine reads the `--development` text instead. Text with no times is spoken at about 17 characters a second,
each sentence at a pace of its own. The share of captions left too fast goes to standard error.
"""

import argparse
import gzip
import json
import random
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from common import DATA, READ_IN_TUNING, settings_for

from subtool.core.model.cue import Cue, Word
from subtool.core.model.document import Document, Transcript
from subtool.core.progress import silent
from subtool.core.text.sentence_ends import sentences
from subtool.core.text.words import join_words, split_words, spread_times
from subtool.engine.generate import generate
from subtool.engine.ml.store import ModelStore
from subtool.formats.assembling import with_inputs
from subtool.formats.inputs import read_input
from subtool.rules.guides import load_guide
from subtool.rules.languages import load_language
from subtool.tasks.checking import summarise

SET_ASIDE = {
    "en": [
        "transcripts/amazon-transcribe/ted-talk.json",
        "transcripts/amazon-transcribe/podcast-speakers.json",
        "transcripts/ctm/earnings21-4386541.ctm",
        "condense/eval-only/unpaired/eptic.en.jsonl.gz",
        "condense/eval-only/swab.en.jsonl.gz",
        "breaks/eval-only/pharo-mooc.en.jsonl.gz",
    ],
    "fr": [
        "condense/eval-only/unpaired/eptic.fr.jsonl.gz",
        "condense/eval-only/unpaired/matignon.fr.jsonl.gz",
    ],
}
DEVELOPMENT = {
    "en": [
        "transcripts/long/earnings22-4483633.json",
        "transcripts/long/earnings22-4485244.json",
        "breaks/eval-only/chrome-talks.en.jsonl.gz",
        "breaks/eval-only/wes-bos-cues.en.jsonl.gz",
        "condense/eval-only/bnc.en.jsonl.gz",
    ],
    "fr": [
        "breaks/eval-only/flotpython-cues.fr.jsonl.gz",
        "breaks/eval-only/pharo-mooc.fr.jsonl.gz",
        "breaks/eval-only/3blue1brown-cues.fr.jsonl.gz",
        "condense/eval-only/moss.fr.jsonl.gz",
    ],
}
_PACE, _VARIATION = 17, 2  # characters a second, and their standard deviation between sentences


def untimed_words(name: str) -> list[Word]:
    """Read a set of sentences, or of subtitled videos, as running text."""
    texts, first = [], READ_IN_TUNING.get(Path(name).name.removesuffix(".jsonl.gz"), 0)
    with gzip.open(DATA / name, "rt", encoding="utf-8") as lines:
        for entry in map(json.loads, islice(lines, first, None)):
            if "cues" in entry:
                texts += [text for _, _, text in entry["cues"]]
            else:
                texts.append(entry.get("text") or entry["source"])
    return split_words(" ".join(" ".join(texts).split("\n")), dialogue=False)


def paced(words: list[Word], language: str, rng: random.Random) -> tuple[Word, ...]:
    """Give each sentence times, at a pace of its own."""
    timed: list[Word] = []
    for span in sentences(words, load_language(language)):
        start, sentence = timed[-1].end if timed else 0, words[span.start : span.stop]
        duration = round(1000 * (len(join_words(sentence)) + 1) / rng.gauss(_PACE, _VARIATION))
        timed += spread_times(sentence, start, start + duration)
    return tuple(timed)


def document_of(name: str, language: str, most_words: int, rng: random.Random) -> Document:
    """Open a timed transcript, or a random stretch of a text."""
    settings = settings_for(language)
    if not name.endswith(".gz"):
        return with_inputs(Document.of(settings), [read_input(DATA / name)])
    words = untimed_words(name)
    start = rng.randrange(max(len(words) - most_words, 0) + 1)
    return Document.of(
        settings, transcript=Transcript(paced(words[start : start + most_words], language, rng), "word")
    )


def shortened(cues: tuple[Cue, ...]) -> Iterator[tuple[Cue, ...]]:
    """Yield each cue in which words were cut or reworded, between its neighbours."""
    for index, cue in enumerate(cues[1:-1], 1):
        if any(word.fate in ("cut", "reworded") for word in cue.spoken):
            yield cues[index - 1 : index + 2]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("language", choices=SET_ASIDE)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--wording", default="condense")
    parser.add_argument("--guide", default="general")
    parser.add_argument(
        "--words", type=int, default=20_000, help="the most to take from a text with no times"
    )
    parser.add_argument("--development", action="store_true")
    parser.add_argument("--skip", type=Path, metavar="SAMPLE", help="draw nothing that this earlier one had")
    args = parser.parse_args()
    rng, models, found = random.Random(args.seed), ModelStore(), []
    for name in (DEVELOPMENT if args.development else SET_ASIDE)[args.language]:
        document = document_of(name, args.language, args.words, rng)
        made = generate(
            document.with_settings(wording=args.wording, guide=load_guide(args.guide)), models, silent
        )
        summary, own = summarise(made), list(shortened(made.cues))
        fast = 100 * summary.violations["cps"] / summary.captions
        print(
            f"{name}: {summary.captions} captions, {len(own)} shortened, {fast:.1f} % too fast",
            file=sys.stderr,
        )
        found += own
    if args.skip:
        earlier = args.skip.read_text("utf-8")
        found = [cues for cues in found if join_words(cues[1].spoken) not in earlier]
    if len(found) < args.count:
        sys.exit(f"Only {len(found)} captions were shortened. Ask for more --words or a smaller --count.")
    for number, (before, cue, after) in enumerate(rng.sample(found, args.count), 1):
        said = [join_words(one.spoken) for one in (before, cue, after)]
        print(f"{number}. said:  {said[0]} ⟦{said[1]}⟧ {said[2]}")
        print(f"    shown: {before.text} ⟦{cue.text}⟧ {after.text}".replace("\n", " "))


if __name__ == "__main__":
    main()
