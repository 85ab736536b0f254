"""The phrases that the cut model would drop, as far as the protections allow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import torch

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.progress import Progress
from subtool.engine.ml.chunks import even_parts
from subtool.engine.wording.commas import leaves_a_doubtful_comma
from subtool.engine.wording.network import DeletionNetwork, log_total
from subtool.engine.wording.protect import Protections
from subtool.engine.wording.sentence import Sentence

_WINDOW = 72
# How sure the model must be that a whole phrase can go. docs/engine.md says how it was chosen.
LEAST_CHANCE = 0.3
BOLD_CHANCE = 0.02  # the same, where somebody will read the result before it is taken


@dataclass(frozen=True, slots=True)
class Deletion:
    """A phrase that may go, what is lost with it, and how sure the model is."""

    span: range
    tier: float  # 1: nothing lost, 2: little lost, 3: a detail lost; between them where the model hesitates
    chance: float
    is_listed: bool  # nothing but empty words that the language lists
    has_fact: bool  # a number or a name, which only an aside may take with it
    is_spare: bool  # a restart, or nothing but words that the language lists as emphasis or framing
    may_be_meant: bool  # it stands where such words often have their full sense: "we have [just] left"
    has_doubtful_comma: bool


def _chances(network: DeletionNetwork, texts: list[list[str]], genre: str) -> torch.Tensor:
    """Each span's chance at each tier: the gradient of the CRF's log total."""
    scores = network(texts, [genre] * len(texts))
    with torch.enable_grad():
        return torch.autograd.grad(log_total(scores.requires_grad_()).sum(), scores)[0]


def _restarts(sentence: Sentence, span: range) -> bool:
    """Whether these words are said again at once, as in "[of the,] of the" or "[con-] convince"."""
    tried, following = (sentence.said[at : at + len(span)] for at in (span.start, span.stop))
    is_cut_short = len(span) == 1 and sentence.words[span.start].text.endswith("-")
    return following == tried or (is_cut_short and "".join(following).startswith(tried[0].rstrip("-")))


def _described(sentence: Sentence, span: range, offset: int, tier: float, chance: float) -> Deletion:
    """Say what kind of words a span holds, in a sentence that begins at `offset`."""
    language = sentence.language
    empty = language.markers, language.tags, language.addresses
    is_listed = sentence.is_only(span, *empty)
    return Deletion(
        range(span.start + offset, span.stop + offset),
        tier,
        chance,
        is_listed,
        has_fact=not is_listed and not sentence.facts.isdisjoint(span),
        is_spare=sentence.is_only(span, *empty, language.spare_words)
        or (tier < 1.5 and _restarts(sentence, span)),
        may_be_meant=not sentence.meant.isdisjoint(span if span.start else span[:1]),
        has_doubtful_comma=leaves_a_doubtful_comma(sentence.words, span, language),
    )


def find_deletions(
    network: DeletionNetwork,
    words: Sequence[Word],
    sentences: Sequence[range],
    genre: str,
    language: Language,
    progress: Progress,
    least_chance: float = LEAST_CHANCE,
) -> Iterator[Deletion]:
    """Find the phrases of these sentences that the model would drop and the protections allow."""
    parts = [
        (sentence, part)
        for sentence in sentences
        if len(sentence) > 1
        for part in even_parts(sentence, _WINDOW)
    ]
    alike = defaultdict(list)  # Fix asks about one sentence for each of several runs of cues
    for sentence, part in parts:
        alike[tuple(words[index].text for index in part)].append((sentence, part))
    texts, places = [list(text) for text in alike], list(alike.values())
    weighed = network.over(
        texts, lambda some: _chances(network, some, genre), partial(progress, "Weighing words")
    )
    for sentence, part, chances in ((*place, own) for index, own in weighed for place in places[index]):
        # A sentence too long for one window is still protected a window's length around.
        seen = range(max(sentence.start, part.start - _WINDOW), min(sentence.stop, part.stop + _WINDOW))
        protections = Protections(words[seen.start : seen.stop], language)
        for first, extra in (chances.sum(2) >= least_chance).nonzero().tolist():
            tiers = chances[first, extra].tolist()
            tier = (tiers[0] + 2 * tiers[1] + 3 * tiers[2]) / sum(tiers)
            start, stop = part.start + first, part.start + first + extra + 1
            at_window_edge = (start == part.start > sentence.start) or (stop == part.stop < sentence.stop)
            span = range(start - seen.start, stop - seen.start)
            if not at_window_edge and protections.allows(span, round(tier)):
                yield _described(protections.sentence, span, seen.start, tier, sum(tiers))
