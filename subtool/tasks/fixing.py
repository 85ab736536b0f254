"""Fix, Fix All, Rebreak and Split at Best Point. The engine is imported on first use."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from subtool.core.checks.violations import violations_at
from subtool.core.edits.offers import Offer, apply_offers
from subtool.core.model.document import Document, Wording
from subtool.core.model.place import place_of
from subtool.core.progress import Progress
from subtool.media.probe import probe
from subtool.rules.criteria import criteria_for
from subtool.tasks.opening import ready_for_work, with_shots

if TYPE_CHECKING:
    from subtool.engine.ml.store import ModelStore

# Subtitles are somebody's finished words: they are cut only on request.
FIX_WORDING: Wording = "verbatim"
_BEARING, _SEARCHED = 13, 50  # cues on each side that bear on an offer, and those among which they are sought


class Offers(NamedTuple):
    document: Document  # that they apply to: the one that was given, with what had to be found out for them
    offers: list[Offer]

    def applied(self) -> Document:
        return apply_offers(self.document, self.offers)


def _with_speech(
    document: Document, indices: Collection[int], models: "ModelStore", progress: Progress
) -> Document:
    """Time the cues' words by the recording, if one that is to be repaired has none yet."""
    if document.template:  # its words are not those that were said
        return document
    if not (Path(document.media).is_file() and probe(document.media).has_audio):
        return document
    cues, criteria = document.cues, criteria_for(document)
    unheard = (index for index in indices if cues[index].text.strip() and not cues[index].spoken)
    if not any(violations_at(cues, index, criteria) for index in unheard):
        return document
    from subtool.engine.attach_speech import attach_speech

    return attach_speech(document, models, progress)


def ready_to_fix(
    document: Document, indices: Collection[int], models: "ModelStore", progress: Progress
) -> Document:
    """Find out what repairing these cues needs: the language, the shot changes and the words' times."""
    return _with_speech(with_shots(ready_for_work(document), progress), indices, models, progress)


def fix_all(
    document: Document,
    models: "ModelStore",
    progress: Progress,
    *,
    wording: Wording | None = None,
    indices: Collection[int] | None = None,
) -> Offers:
    """Find the best safe repair for each failing cue, of these or of all. `wording` allows cuts."""
    from subtool.engine.fix import fix_all

    chosen = range(len(document.cues)) if indices is None else indices
    document = ready_to_fix(document, chosen, models, progress)
    return Offers(document, fix_all(document, chosen, models, wording or FIX_WORDING, progress))


def gathered(document: Document, found: Iterable[Offer], ready: Callable[[Offer], object] | None) -> Offers:
    """Collect offers for the user to choose from. The one that is chosen counts as hand work."""
    offers = []
    for offer in found:
        offers.append(offer.by_hand())
        if ready:
            ready(offers[-1])
    return Offers(document, offers)


def fix_one(
    document: Document,
    models: "ModelStore",
    progress: Progress,
    *,
    index: int,
    ready: Callable[[Offer], object] | None = None,
) -> Offers:
    """Find up to three repairs for the user to choose from. `ready` is given each as it comes."""
    from subtool.engine.fix import offers

    document = ready_for_work(document)
    warm_up(document, models, progress)
    return gathered(document, offers(document, index, models, progress), ready)


def surroundings(document: Document, index: int) -> object:
    """Gather all that a cue's offers rest on. They hold for as long as this stays equal."""
    cues, place = document.cues, place_of(document.cues[index])
    before, after = (
        [cue for cue in side if place_of(cue) == place][:_BEARING]
        for side in (cues[max(index - _SEARCHED, 0) : index][::-1], cues[index + 1 : index + 1 + _SEARCHED])
    )
    near = [(cue.id, cue) for cue in (*before, cues[index], *after)]
    media = document.media, document.media_facts, document.frame_rate, document.shots
    track = document.settings, document.track.unlikely_breaks, document.track.tied
    return near, media, track, document.transcript.timing


def find_unlikely_breaks(document: Document, models: "ModelStore", progress: Progress) -> Document:
    """Ask the model about every break, so that the checks report the very unlikely ones."""
    from subtool.engine.breaks.unlikely import with_unlikely_breaks

    return with_unlikely_breaks(ready_for_work(document), models, progress)


def warm_up(document: Document, models: "ModelStore", progress: Progress) -> None:
    """Load the models that these jobs need."""
    from subtool.engine.fix import warm_up

    warm_up(ready_for_work(document), models, progress)


def rebreak(
    document: Document, models: "ModelStore", progress: Progress, *, indices: Collection[int]
) -> Document:
    """Give these cues new breaks. Those that change count as hand work."""
    from subtool.engine.rebreak import rebreak

    models.segmenter(document.settings.segmenter, progress)  # here, so that a download shows and can stop
    before, made = set(document.cues), rebreak(ready_for_work(document), indices, models)
    return made.with_cues(cue if cue in before else replace(cue, edited=True) for cue in made.cues)


def split_best(document: Document, models: "ModelStore", progress: Progress, *, index: int) -> Document:
    """Split a cue where its text parts best."""
    from subtool.engine.rebreak import split_best

    models.segmenter(document.settings.segmenter, progress)
    return split_best(ready_for_work(document), index, models)
