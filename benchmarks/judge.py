"""What the judge's two networks catch, on held-out labels: python benchmarks/judge.py [en|fr…]"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from common import header, row

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.progress import silent
from subtool.engine.judge.verdicts import Shortened, judge_sentences
from subtool.engine.ml.store import ModelStore
from subtool.engine.rewriting.edits import edited
from subtool.engine.wording.apply_edits import Shortening, apply_edits
from subtool.rules.languages import load_language
from subtool.training.edits import proposals
from subtool.training.marks import marked_rows, parse_marks

LABELS = Path(__file__).resolve().parents[1] / "resources" / "labels"
_BARS = (0.5, 0.9)


def deletions(language: Language) -> Iterator[tuple[Shortened, str]]:
    """Yield each proofread deletion, made alone, with its label."""
    for _, marked in marked_rows(LABELS / "judge" / f"held-out.{language.code}.tsv"):
        texts, marks = parse_marks(marked)
        said = [Word(text) for text in texts]
        for span, label in marks:
            if kept := apply_edits(said, range(len(said)), [Shortening(span.start, span.stop)], language):
                yield Shortened(said, list(kept.values()), reworded=False), label


def rewordings(language: Language) -> Iterator[tuple[Shortened, str]]:
    """Yield each proofread edit that the engine proposed under `rewrite`, made alone, with its label."""
    for said, edits, _ in proposals(LABELS / "judge" / f"held-out-proposals.{language.code}.tsv"):
        for edit, label in edits:
            if shown := edited(said, edit, language):
                yield Shortened(said, shown, reworded=True), label


def report(
    name: str, labelled: Sequence[tuple[Shortened, str]], language: Language, models: ModelStore
) -> None:
    """A lost detail counts neither as good nor as bad."""
    cases, labels = zip(*(one for one in labelled if one[1] != "detail"), strict=True)
    chances = [verdict.chance for verdict in judge_sentences(cases, language, models, silent)]
    good = [chance for chance, label in zip(chances, labels, strict=True) if label == "ok"]
    bad = [chance for chance, label in zip(chances, labels, strict=True) if label != "ok"]
    ranked = sum(one > other for one in good for other in bad) / (len(good) * len(bad))
    passed = [
        100 * sum(chance >= bar for chance in some) / len(some) for bar in _BARS for some in (good, bad)
    ]
    row(language.code, name, len(good), len(bad), f"{ranked:.2f}", *passed)


def main(codes: list[str]) -> None:
    models = ModelStore()
    passed = (f"{kind} at {bar}, %" for bar in _BARS for kind in ("Good", "Bad"))
    header(["Language", "Edits, and their reader", "Good", "Bad", "AUC", *passed])
    for language in map(load_language, codes or ["en", "fr"]):
        proposed = list(rewordings(language))
        report("Deletions, the judge's network", list(deletions(language)), language, models)
        misread = [(case._replace(reworded=False), label) for case, label in proposed]
        report("Rewordings, the judge's network", misread, language, models)
        report("Rewordings, the proofreader", proposed, language, models)


if __name__ == "__main__":
    main(sys.argv[1:])
