"""Rewordings for the search: those that the proofreader passes, from the tables and the models."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from subtool.core.model.cue import Word
from subtool.core.model.document import Settings
from subtool.core.model.genre import Genre
from subtool.core.model.language import Language
from subtool.core.progress import Progress
from subtool.core.text.characters import count_characters
from subtool.engine.judge.passages import distance
from subtool.engine.judge.rules import broken_rule
from subtool.engine.judge.verdicts import LEAST_CHANCE
from subtool.engine.ml.chunks import even_parts
from subtool.engine.ml.store import ModelStore
from subtool.engine.rewriting.blind_spots import is_a_blind_spot
from subtool.engine.rewriting.edits import edited
from subtool.engine.rewriting.house import house_genre, house_table
from subtool.engine.rewriting.proofreading import Proposal, chances_of, with_second_opinion
from subtool.engine.rewriting.substitutions import Substitution, listed_rewordings, read_table
from subtool.engine.rewriting.thesaurus import thesaurus_edits
from subtool.engine.sound_labels import find_sound_labels
from subtool.engine.wording.apply_edits import Shortening
from subtool.engine.wording.protect import Protections


class _Source(NamedTuple):
    """For a kind of edit, the chance that the proofreader must give it to be made unseen, and its cost."""

    needs: float
    cost: float


# docs/rewriting.md says how the bars were chosen. A rewording costs more than dropping an empty word.
_LISTED = _Source(0.7, 0.4)  # in the phrasebook
_LOOKED_UP = _Source(0.93, 1.2)  # in the thesaurus
_WRITTEN = _Source(0.97, 1.2)  # by the generator
_DELETED = _Source(0.97, 1.5)
_RISKY = _Source(math.inf, 1.5)
_UNREAD_RISK = 0.06  # of a line of the phrasebook that is not plain
_COST_A_WORD = 0.15
_MOST_WORDS = 120  # read as one sentence, so that speech with no full stops takes no longer
_DOUBT = 20.0  # the cost of a sure mistake
_LITTLE_LOST = 2  # the tier at which the protections hold a deletion
# The compression rates from which a genre takes no free edit unseen, and then no phrase of several words.
_CLOSE, _CLOSEST = 0.9, 0.93


@cache
def _phrasebook(language: str) -> list[Substitution]:
    path = Path(str(files("subtool.resources") / "phrasebooks" / f"{language}.txt"))
    return read_table(path) if path.is_file() else []


def _priced(edit: Shortening, source: _Source, chance: float = 1.0) -> Shortening:
    return replace(
        edit, cost=source.cost + _COST_A_WORD * (edit.stop - edit.start) + _DOUBT * (1 - chance) ** 2
    )


def _from_table(
    table: Sequence[Substitution], words: Sequence[Word], sentences: Sequence[range], language: Language
) -> Iterator[Proposal]:
    for span in sentences:
        for edit in listed_rewordings(words[span.start : span.stop], table, language):
            yield Proposal(span, edit)


def _keeps_the_rules(proposal: Proposal, words: Sequence[Word], language: Language) -> bool:
    """Whether an edit keeps sound labels, figures, names and so on, and if it deletes, the protections."""
    said, edit = proposal.said(words), proposal.edit
    if any(distance(label, proposal.span) < 0 for label in find_sound_labels(said)):
        return False
    if not (edit.text or Protections(said, language).allows(proposal.span, _LITTLE_LOST)):
        return False
    shown = edited(said, edit, language)
    return bool(shown) and not broken_rule(said, shown, language)


def _approved(
    words: Sequence[Word], sentences: Sequence[range], language: Language, models: ModelStore
) -> Iterator[Shortening]:
    """Yield the house's substitutions. A person has approved them, so only the judge's rules bind them."""
    table = house_table(language.code, models.settings.captioner)
    for proposal in _from_table(table, words, sentences, language):
        said = proposal.said(words)
        if (shown := edited(said, proposal.edit, language)) and not broken_rule(said, shown, language):
            yield _priced(replace(proposal.placed(), approved=True), _LISTED)


def _from_thesaurus(
    words: Sequence[Word], sentences: Sequence[range], language: Language
) -> Iterator[Proposal]:
    for span in sentences:
        for edit in thesaurus_edits(words[span.start : span.stop], language):
            yield Proposal(span, edit)


def _from_cut_model(
    words: Sequence[Word],
    sentences: Sequence[range],
    genre: Genre,
    language: Language,
    models: ModelStore,
    progress: Progress,
) -> Iterator[Proposal]:
    """Yield all that the cut model thinks possible, as deep as the genre's subtitlers cut."""
    from subtool.engine.wording.deletions import BOLD_CHANCE, find_deletions

    sentence_at = {at: span for span in sentences for at in span}
    network, like = models.deletions(progress), genre.like or genre.name
    for one in find_deletions(network, words, sentences, like, language, progress, BOLD_CHANCE):
        if not one.has_fact and round(one.tier) <= genre.deepest_tier:
            span, is_detail = sentence_at[one.span.start], round(one.tier) > _LITTLE_LOST
            edit = Shortening(one.span.start, one.span.stop, reworded=True, is_detail=is_detail)
            yield Proposal(span, edit.moved(-span.start))


def _suits(edit: Shortening, source: _Source, genre: Genre) -> bool:
    """Whether a genre's subtitlers would make an edit. Those who hardly cut stay close to the words."""
    if genre.compression_rate < _CLOSE:
        return True
    return source is _LISTED and (genre.compression_rate < _CLOSEST or edit.stop - edit.start == 1)


def unread_rewordings(
    words: Sequence[Word], sentences: Sequence[range], genre: Genre, language: Language, bold: bool
) -> Iterator[Shortening]:
    """Yield the uses of the phrasebook's plain lines, which need no proofreader.

    If `bold`, those of its other lines come too, as risky ones.
    """
    for is_plain in (True, False) if bold else (True,):
        table = [one for one in _phrasebook(language.code) if one.is_plain == is_plain]
        for proposal in _from_table(table, words, sentences, language):
            is_safe = is_plain and _suits(proposal.edit, _LISTED, genre)
            if is_safe or bold:
                edit = replace(proposal.placed(), reworded=False, risky=not is_safe, risk=_UNREAD_RISK)
                yield _priced(edit, _LISTED)


def find_rewordings(
    words: Sequence[Word],
    sentences: Sequence[range],
    others: Sequence[Shortening],
    settings: Settings,
    language: Language,
    models: ModelStore,
    progress: Progress,
    bold: bool = False,
) -> list[Shortening]:
    """Find ways to put parts of these sentences in fewer characters, beyond the safe ones among `others`.

    If `bold`, those that the proofreader doubts come too, as risky ones.
    """
    if not sentences or not language.may_be_cut:
        return []
    from subtool.engine.rewriting.proposals import propose

    sentences = [part for span in sentences for part in even_parts(span, _MOST_WORDS)]
    genre = house_genre(settings.genre, models.settings.captioner)
    written = propose(models.generator(progress), words, sentences, settings, language, progress, bold)
    cut = _from_cut_model(words, sentences, genre, language, models, progress)
    listed = _from_thesaurus(words, sentences, language)
    # A deletion that only the generator thought of is too often ungrammatical.
    proposed = {one: _WRITTEN if one.edit.text else _RISKY for one in written}
    proposed |= {one: _LOOKED_UP if one.edit.text else _DELETED for one in (*cut, *listed)}
    sources = {
        one: _RISKY if one.edit.is_detail or is_a_blind_spot(one.said(words), one.edit, language) else source
        for one, source in proposed.items()
        if _keeps_the_rules(one, words, language)
    }
    sources |= dict.fromkeys(_from_table(_phrasebook(language.code), words, sentences, language), _LISTED)
    known = {(one.start, one.stop, one.text) for one in others if not one.risky}
    asked = [
        one
        for one, source in sources.items()
        if (bold or (source is not _RISKY and _suits(one.edit, source, genre)))
        and (one.placed().start, one.placed().stop, one.edit.text) not in known
    ]
    found = list(_approved(words, sentences, language, models))
    chances = chances_of(asked, words, language, models, progress)
    free = {one: chance for one, chance in chances.items() if sources[one] is not _LISTED}
    for proposal, chance in (chances | with_second_opinion(free, words, language, models, progress)).items():
        source = sources[proposal]
        is_safe = chance >= source.needs and _suits(proposal.edit, source, genre)
        if is_safe or (bold and chance >= LEAST_CHANCE):
            found.append(replace(_priced(proposal.placed(), source, chance), risky=not is_safe))
    # No line is broken inside an edit.
    return [one for one in found if count_characters(one.text) <= settings.guide.max_cpl]
