"""What may be done to a sentence's words, what it costs in each genre, and the best combinations."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from subtool.core.model.cue import Word
from subtool.core.model.document import Settings
from subtool.core.model.genre import Genre
from subtool.core.model.language import Language
from subtool.core.progress import Progress
from subtool.core.text.word_kinds import find_terms
from subtool.core.text.words import has_final_mark, spaced_length
from subtool.engine.judge.risk import unread_risk
from subtool.engine.ml.store import ModelStore
from subtool.engine.rewriting.house import house_genre
from subtool.engine.rewriting.rewordings import find_rewordings, unread_rewordings
from subtool.engine.wording.apply_edits import Shortening, apply_edits
from subtool.engine.wording.shorter import shorter_forms

if TYPE_CHECKING:
    from subtool.engine.wording.deletions import Deletion

_MAGAZINE_LOSS = 0.30
_DETAIL_FROM = 2.3  # the tier above which most doubtful deletions lose something that matters
_DOUBT = 20
_SURE_MISTAKE = 100.0  # what a wording pays for a risk of 1, so that it takes one only where it must
_DEAREST = 4.0  # of a risky deletion's own cost, beside which its risk must decide
_MOST_WORDINGS = 200
_ONLINE_RELUCTANCE = 1.3


def _is_risky(deletion: "Deletion", language: Language, is_house_model: bool) -> bool:
    """Whether no verdict of the judge's network could make it safe.

    Among words that no list holds, both models are sure of too many that matter: "[immediate] release".
    A house's own model has learned what its subtitlers drop, and so is not held to the lists.
    """
    if deletion.may_be_meant or deletion.has_fact or deletion.has_doubtful_comma:
        return True
    if deletion.is_listed:
        return False
    tier = round(deletion.tier)
    is_sure = tier <= len(language.sure_chances) and deletion.chance >= language.sure_chances[tier - 1]
    return not (is_sure and (deletion.is_spare or is_house_model))


def _as_shortening(
    deletion: "Deletion", words: Sequence[Word], settings: Settings, language: Language, is_house_model: bool
) -> Shortening:
    start, stop = deletion.span.start, deletion.span.stop
    cost = _cost(deletion, spaced_length(words[start:stop]), settings)
    kind = 0 if deletion.is_listed else round(deletion.tier)
    if _is_risky(deletion, language, is_house_model) or kind >= len(language.sure_verdicts):
        return Shortening(
            start, stop, cost, risky=True, is_detail=deletion.has_fact or deletion.tier > _DETAIL_FROM
        )
    return Shortening(start, stop, cost, needs=language.sure_verdicts[kind])


def _for_a_reader(shortening: Shortening, deletion: "Deletion", genre: Genre) -> Shortening:
    """Give a deletion its risk, for somebody who will choose. One deeper than the genre's is risky too."""
    risk = unread_risk(deletion.chance, deletion.is_spare, deletion.has_doubtful_comma)
    if not shortening.risky and round(deletion.tier) <= genre.deepest_tier:
        return replace(shortening, risk=risk)
    return replace(
        shortening,
        cost=min(shortening.cost, _DEAREST),
        risky=True,
        risk=risk,
        is_unread=True,
        is_detail=shortening.is_detail or deletion.tier > _DETAIL_FROM,
    )


def _cost(deletion: "Deletion", characters: int, settings: Settings) -> float:
    """A magazine's cost, scaled by how much less the genre's subtitlers cut."""
    reluctance = _MAGAZINE_LOSS / max(1 - settings.genre.compression_rate, 0.01)
    loss = (
        0.2
        + 0.15 * deletion.tier**2
        + 0.008 * deletion.tier**2 * characters
        + _DOUBT * (1 - deletion.chance) ** 2
    )
    return loss * reluctance * (_ONLINE_RELUCTANCE if settings.style == "online" else 1)


def _can_be_applied(words: Sequence[Word], span: range, shortening: Shortening, language: Language) -> bool:
    around = range(max(shortening.start - 1, span.start), min(shortening.stop + 1, span.stop))
    return apply_edits(words, around, [shortening], language) is not None


def find_shortenings(
    words: Sequence[Word],
    sentences: Sequence[range],
    settings: Settings,
    language: Language,
    models: ModelStore,
    progress: Progress,
    bold: bool = False,
) -> list[Shortening]:
    """Find all that may shorten these sentences, in order. A language with no protections gets none.

    If `bold`, less likely deletions, deeper ones than the genre's and all the phrasebook come too, as risky.
    """
    if not sentences or not language.may_be_cut:
        return []
    from subtool.engine.wording.deletions import BOLD_CHANCE, LEAST_CHANCE, find_deletions

    settings = replace(settings, genre=house_genre(settings.genre, models.settings.captioner))
    genre = settings.genre.like or settings.genre.name
    found = [shortening for sentence in sentences for shortening in shorter_forms(words, sentence, language)]
    found += unread_rewordings(
        words, sentences, settings.genre, language, bold and settings.wording != "rewrite"
    )
    network, least = models.deletions(progress), BOLD_CHANCE if bold else LEAST_CHANCE
    for deletion in find_deletions(network, words, sentences, genre, language, progress, least):
        shortening = _as_shortening(deletion, words, settings, language, bool(models.settings.condenser))
        if bold:
            found.append(_for_a_reader(shortening, deletion, settings.genre))
        elif round(deletion.tier) <= settings.genre.deepest_tier:
            found.append(shortening)
    if settings.wording == "rewrite":
        found += find_rewordings(words, sentences, found, settings, language, models, progress, bold)
    return usable(found, words, language)


def usable(found: Sequence[Shortening], words: Sequence[Word], language: Language) -> list[Shortening]:
    """Put in order the shortenings that can be made and that touch none of the project's terms."""
    terms = {index for term in find_terms(words, language) for index in term}
    found = [
        shortening
        for shortening in found
        if terms.isdisjoint(range(shortening.start, shortening.stop))
        and _can_be_applied(words, range(len(words)), shortening, language)
    ]
    return sorted(found, key=lambda shortening: shortening.start)


def shortenings_within(shortenings: Sequence[Shortening], start: int, stop: int) -> list[Shortening]:
    """Select those that touch only words[start:stop], counted from there."""
    first, last = (
        bisect_left(shortenings, at, key=lambda shortening: shortening.start) for at in (start, stop)
    )
    return [shortening.moved(-start) for shortening in shortenings[first:last] if shortening.stop <= stop]


class Wording(NamedTuple):
    """A span's words, by index, after some shortenings."""

    cost: float
    words: dict[int, Word]
    shortenings: tuple[Shortening, ...]


def _saving(words: Sequence[Word], shortening: Shortening) -> int:
    written = len(shortening.text) + 1 if shortening.text else 0
    return spaced_length(words[shortening.start : shortening.stop]) - written


def _may_follow(words: Sequence[Word], earlier: Shortening, later: Shortening) -> bool:
    """A rewording was written for the words beside it, so they stay. An opening "So" may go."""
    if earlier.stop == later.start and (earlier.reworded or later.reworded):
        opens = not earlier.text and (not earlier.start or has_final_mark(words[earlier.start - 1].text))
        return opens or not words[earlier.stop - 1].text[-1].isalnum()
    return earlier.stop <= later.start


def wordings(
    words: Sequence[Word], span: range, shortenings: Sequence[Shortening], language: Language, least: int = 0
) -> Iterator[Wording]:
    """Yield ever shorter versions of a span, each the cheapest of its length.

    Each saves `least` characters or more. The shortenings lie within the span.
    """
    best: list[tuple[float, int, tuple[Shortening, ...]]] = [(0.0, 0, ())]
    savings = [_saving(words, shortening) for shortening in shortenings]
    if sum(savings) < least:
        return
    step = 1 + sum(savings) // _MOST_WORDINGS
    for shortening, saving in zip(shortenings, savings, strict=True):
        at_edge = shortening.start == span.start or shortening.stop == span.stop
        if at_edge and not _can_be_applied(words, span, shortening, language):
            continue
        price = shortening.cost + _SURE_MISTAKE * shortening.risk if shortening.risky else shortening.cost
        more = [
            (cost + price, saved + saving, (*used, shortening))
            for cost, saved, used in best
            if not used or _may_follow(words, used[-1], shortening)
        ]
        merged, best = sorted(best + more, key=lambda entry: entry[0]), []
        for entry in merged:
            if not best or entry[1] > best[-1][1] + step:
                best.append(entry)
    for cost, saved, used in best[1:]:
        if saved >= least and (kept := apply_edits(words, span, used, language)):
            yield Wording(cost, kept, used)
