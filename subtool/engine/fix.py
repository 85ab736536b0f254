"""Fix: choosing among the repairs for a cue that breaks the guide."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from subtool.core.checks.criteria import Criteria
from subtool.core.checks.pairs import REACH
from subtool.core.checks.translation import OF_TRANSLATION
from subtool.core.checks.violations import Kind, Violation, strain, violations_at
from subtool.core.edits.offers import Offer
from subtool.core.edits.ties import tied_among
from subtool.core.model.cue import Cue
from subtool.core.model.document import Document, Wording
from subtool.core.model.guide import Guide
from subtool.core.model.place import by_place
from subtool.core.progress import Progress, silent
from subtool.engine.fixing.repair import Repair
from subtool.engine.fixing.scores import Scores
from subtool.engine.ml.store import ModelStore
from subtool.engine.repairs import Repairer
from subtool.engine.rewriting.downloads import has_proofreader
from subtool.rules.languages import load_language

_MOST_OFFERS, _MOST_REWORDINGS = 3, 2
_NOTICEABLE = 0.5  # characters a second
_BATCH = 600  # cues that the models read together


def _kinds(violations: Iterable[Violation]) -> set[Kind]:
    return {violation.kind for violation in violations}


def as_offer(repair: Repair, cues: Sequence[Cue], index: int, criteria: Criteria) -> Offer | None:
    """Check a repair among the cues around it. None if a part of it would come after the next cue.

    What was wrong with a neighbour does not count against it, if that keeps its text and its duration.
    """
    start, stop = repair.span.start, repair.span.stop
    if criteria.template and criteria.template.tied:
        tied = tied_among(cues, repair.span, repair.cues, criteria.template.cues)
        repair = repair._replace(cues=tuple(tied))
    before, after = cues[max(start - REACH, 0) : start], cues[stop : stop + REACH]
    if after and repair.cues[-1].start >= after[0].start:
        return None
    lenders = {(cues[at].id, cues[at].text): at for at in repair.span if at != index}
    near, left = (*before, *repair.cues, *after), list[Violation]()
    for at, cue in enumerate(repair.cues, len(before)):
        found, old = violations_at(near, at, criteria), lenders.get((cue.id, cue.text))
        if found and old is not None and cue.duration >= cues[old].duration - 1:  # frames round
            known = _kinds(violations_at(cues, old, criteria))
            found = [violation for violation in found if violation.kind not in known]
        left += (violation for violation in found if violation.kind not in OF_TRANSLATION)
    neighbours = tuple(cues[start:index]), tuple(cues[index + 1 : stop])
    return Offer(
        repair.label, cues[index], repair.cues, tuple(left), *neighbours, repair.risk > 0, repair.loose
    )


def _helps(offer: Offer, faults: set[Kind], guide: Guide) -> bool:
    """Whether a repair clears a kind of violation or, bringing no new one, at least slows a fast cue."""
    left = _kinds(offer.left)
    if faults - left:
        return True
    gain = strain(offer.before, guide) - max(strain(cue, guide) for cue in offer.after)
    return "cps" in faults and left <= faults and gain > _NOTICEABLE / guide.max_cps


def _is_safe(offer: Offer, repair: Repair, document: Document, repairer: Repairer, faults: set[Kind]) -> bool:
    """Whether it may be made with nobody looking: it brings no new kind of violation, nor cuts in vain."""
    left = _kinds(offer.left)
    if repair.changes_words and "cps" in left:
        return False
    return left <= faults or left <= set().union(*(repairer.faults(document, at) for at in repair.span))


def _choice(offer: Offer, repair: Repair) -> tuple[str, ...]:
    """Sum up what an offer does to the text. Offers that agree in this are one choice to the user."""
    old = [cue.text for cue in offer.replaced]
    if not repair.changes_words:
        return tuple(cue.text for cue in offer.after if cue.text not in old)
    said, shown = (Counter(" ".join(texts).split()) for texts in (old, (cue.text for cue in offer.after)))
    return (*sorted(said - shown), "→", *sorted(shown - said))


def _best_first(
    repairs: Iterable[Repair], document: Document, index: int, repairer: Repairer, faults: set[Kind]
) -> Iterator[Offer]:
    """Yield the repairs that pass as they come, and then those that help, with the fewest faults first."""
    seen, partial = set(), []
    for repair in repairs:
        offer = as_offer(repair, document.cues, index, repairer.criteria)
        if not (offer and _helps(offer, faults, repairer.criteria.guide)):
            continue
        result = _choice(offer, repair)
        if (result, not offer.left) in seen or (result, True) in seen:
            continue
        if repairer.by_hand or _is_safe(offer, repair, document, repairer, faults):
            seen.add((result, not offer.left))
            if offer.left:
                partial.append((result, offer))
            else:
                yield offer
    # Where a repair passes, one that only slows the cue a little is no choice worth reading.
    any_passes = any(passes for _, passes in seen)
    helping = (
        offer
        for result, offer in partial
        if (result, True) not in seen and (faults - _kinds(offer.left) or not any_passes)
    )
    yield from sorted(helping, key=lambda offer: len(_kinds(offer.left)))


def _by_hand(document: Document, models: ModelStore, progress: Progress, stage: str) -> Repairer:
    scores = Scores(document.settings, models, progress, bold=True)
    scores.report(stage, 0)
    return Repairer(document, scores, "condense", by_hand=True)


def offers(
    document: Document, index: int, models: ModelStore, progress: Progress = silent
) -> Iterator[Offer]:
    """Yield up to three repairs for one cue, the best first. A cue that passes or is locked gets none."""
    [(document, [index])] = by_place(document, [index])
    repairer = _by_hand(document, models, progress, "Finding repairs")
    if (faults := repairer.faults(document, index)) and not document.cues[index].locked:
        repairs = repairer.repairs(document, index, faults)
        yield from islice(_best_first(repairs, document, index, repairer, faults), _MOST_OFFERS)


def rewordings(
    document: Document, index: int, models: ModelStore, progress: Progress = silent
) -> Iterator[Offer]:
    """Yield up to two rewordings for a cue that is too fast. They take seconds, and the large models."""
    [(document, [index])] = by_place(document, [index])
    repairer = _by_hand(document, models, progress, "Rewording")
    if "cps" in (faults := repairer.faults(document, index)):
        repairs = repairer.rewordings(document, index)
        yield from islice(_best_first(repairs, document, index, repairer, faults), _MOST_REWORDINGS)


def _best(document: Document, index: int, repairer: Repairer) -> Offer | None:
    if document.cues[index].locked or not (faults := repairer.faults(document, index)):
        return None
    return next(
        _best_first(repairer.repairs(document, index, faults), document, index, repairer, faults), None
    )


def _fixed_in_turn(
    document: Document, indices: Sequence[int], models: ModelStore, wording: Wording, progress: Progress
) -> Iterator[Offer]:
    """Repair cues that are all in one place, each given the repairs of those before it."""
    added, taken = 0, -1
    for first in range(0, len(indices), _BATCH):
        batch = [index for index in indices[first : first + _BATCH] if index != taken]
        scores = Scores(document.settings, models, progress)
        scores.report("Fixing", first / len(indices))
        repairer = Repairer(document, scores, wording, by_hand=False)
        repairer.foresee(document, [index + added for index in batch])
        for done, index in enumerate(batch, first):
            scores.report("Fixing", done / len(indices))
            if index != taken and (best := _best(document, index + added, repairer)):
                yield best
                document = document.splice(index + added, len(best.replaced), best.after)
                added += len(best.after) - len(best.replaced)
                taken = index + len(best.following)


def fix_all(
    document: Document, indices: Collection[int], models: ModelStore, wording: Wording, progress: Progress
) -> list[Offer]:
    """Find the best safe repair for each of these cues. Only cues in the same place are in a repair's way."""
    chosen = (
        offer
        for own, there in by_place(document, indices)
        for offer in _fixed_in_turn(own, there, models, wording, progress)
    )
    return sorted(chosen, key=lambda offer: offer.before.start)


def warm_up(document: Document, models: ModelStore, progress: Progress) -> None:
    """Load what Fix and Rebreak need, so that they answer at once. The generator waits until asked for."""
    settings = document.settings
    models.segmenter(settings.segmenter, progress)
    if load_language(settings.language).may_be_cut:
        models.deletions(progress)
        models.judge(progress)
        if has_proofreader(models.settings):
            models.proofreader(progress)
