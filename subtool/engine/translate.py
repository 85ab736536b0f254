"""Laying a translation on its template. No word is changed, and no two cues are merged."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from statistics import median
from typing import NamedTuple

import numpy as np

from subtool.core.edits.by_hand import safe_gap
from subtool.core.edits.identifying import identify
from subtool.core.edits.ties import translation_of
from subtool.core.edits.tracks import on_template
from subtool.core.errors import SubtoolError
from subtool.core.model.cue import Cue, Pending, Word
from subtool.core.model.document import Document
from subtool.core.progress import Progress
from subtool.core.text.label_looks import is_label, label_words
from subtool.core.text.shape import NOTES
from subtool.core.text.words import join_words, spaced_length
from subtool.engine.language import rules_for
from subtool.engine.ml.store import ModelStore
from subtool.engine.sounds.placing import as_label
from subtool.engine.translation.fitting import (
    break_worth,
    captions_of,
    cues_of,
    gaps_after,
    styled_as,
    with_room,
)
from subtool.engine.translation.matching import Match, Side, match_sentences
from subtool.engine.translation.sentences import Piece, Sentence, has_labels, parted_at_asides, text_sentences
from subtool.engine.translation.sharing import lacks_a_part, share_words


class Share(NamedTuple):
    """The words of a translation that fell to one piece of its source."""

    piece: Piece
    words: range
    is_sure: bool
    is_added: bool = False  # they match nothing, and are only shown after it


def _as_shown(document: Document) -> dict[int, Cue]:
    """Give the template's cues, by id, the looks that the translation's guide has for their speakers."""
    cues = document.template.cues if document.template else ()
    if any(cue.looks for cue in cues):
        cues = identify(document.with_track(cues=cues), locked_too=True).cues
    return {cue.id: cue for cue in cues}


class _Texts:
    """A template's sentences and a translation's, with all that the models say of them."""

    def __init__(
        self,
        document: Document,
        sentences: Sequence[Sentence],
        translated: Sequence[Sequence[Word]],
        models: ModelStore,
        progress: Progress,
    ) -> None:
        self.document, self.sentences, self.translated = document, sentences, translated
        self.language, settings = rules_for(document.settings), document.settings
        self.words = [word for words in translated for word in words]
        self.edges = [0, *accumulate(map(len, translated))]
        texts = [*(sentence.words for sentence in sentences), *translated]
        vectors = models.meanings(progress).of(texts, partial(progress, "Reading both texts"))
        self.vectors = vectors[: len(sentences)], vectors[len(sentences) :]
        segmenter = models.segmenter(settings.segmenter, progress)
        [self.gaps] = segmenter.score([self.words], settings.guide.max_cpl, self.language, progress)
        self.breaks = break_worth(self.gaps)
        self.shown = _as_shown(document)

    def matches(self) -> list[Match]:
        """Match the sentences of the two."""
        texts = [sentence.words for sentence in self.sentences], self.translated
        source, target = (
            Side.of(vectors, [len(join_words(words)) for words in own])
            for vectors, own in zip(self.vectors, texts, strict=True)
        )
        return match_sentences(source, target)

    def _scale(self, matches: Sequence[Match]) -> float:
        """Find how many characters of the source usually go to one of the translation."""
        ratios = [
            sum(spaced_length(self.sentences[at].words) for at in match.source)
            / sum(spaced_length(self.translated[at]) for at in match.target)
            for match in matches
            if match.is_sure
        ]
        return median(ratios) if ratios else 1.0

    def _shared(self, match: Match, scale: float) -> Iterator[Share]:
        pieces = [piece for at in match.source for piece in self.sentences[at].pieces]
        start, stop = self.edges[match.target.start], self.edges[match.target.stop]
        source, target = (
            np.concatenate(own[span.start : span.stop])
            for own, span in zip(self.vectors, match[:2], strict=True)
        )
        parts, words = [piece.words for piece in pieces], self.words[start:stop]
        is_sure = match.is_sure and not lacks_a_part(parts, scale * spaced_length(words), (source, target))
        counts = share_words(parts, words, (source, target), self.breaks[start:stop])
        for piece, count in zip(pieces, counts, strict=True):
            yield Share(piece, range(start, start + count), is_sure and count > 0)
            start += count

    def _shares(self, matches: Sequence[Match]) -> Iterator[Share]:
        """Give each piece of the source its words. Those that match nothing go to the piece before them."""
        last, scale = self.sentences[0].pieces[0], self._scale(matches)
        for match in matches:
            span = range(self.edges[match.target.start], self.edges[match.target.stop])
            if match.source and match.target:
                yield from self._shared(match, scale)
            elif match.source:
                yield from (
                    Share(piece, span, False) for at in match.source for piece in self.sentences[at].pieces
                )
            else:
                yield Share(last, span, is_sure=False, is_added=True)
            if match.source:
                last = self.sentences[match.source[-1]].pieces[-1]

    def _words_of(self, shares: Sequence[Share]) -> Iterator[Word]:
        """The words take their source's speaker and styles, and start a line where another one takes over."""
        opens_turn = False  # which passes on from a piece that has no translation
        for share in shares:
            said = share.piece.words[0]
            opens_turn = opens_turn or (said.turn and not share.is_added)
            for word in styled_as(share.piece.words, [self.words[at] for at in share.words]):
                yield replace(word, speaker=said.speaker, turn=word.turn or opens_turn)
                opens_turn = False

    def _cues_in(self, shares: Sequence[Share], pending: Pending) -> list[Cue]:
        """Make the cues for the shares of one cue of the source."""
        document, settings = self.document, self.document.settings
        if not (words := list(self._words_of(shares))):
            return []
        gaps = gaps_after(self.gaps, [at for share in shares for at in share.words])
        source = shares[0].piece.cue
        words = with_room(words, self.shown[source.id], settings.guide)
        captions = captions_of(words, gaps, settings, self.language)
        cues = cues_of(source, captions, settings.guide, safe_gap(document), document.frame_rate)
        pending = pending or ("" if all(share.is_sure for share in shares) else "unsure")
        return [replace(cue, pending=pending) for cue in cues]

    def cues(self, matches: Sequence[Match], pending: Pending = "") -> list[Cue]:
        """Lay the translation's words in the time of the cues that they match."""
        by_cue: dict[int, list[Share]] = {}
        for share in self._shares(matches):
            by_cue.setdefault(share.piece.cue.id, []).append(share)
        return [cue for shares in by_cue.values() for cue in self._cues_in(shares, pending)]


def _sound_labels(document: Document, translated: Container[int]) -> Iterator[Cue]:
    """Translate the labels that a text left out, where the files of both languages list that sound."""
    template, settings = on_template(document), document.settings
    kinds = {words: kind for kind, words in rules_for(template.settings).sounds.items()}
    own = rules_for(settings).sounds if settings.labels_sounds else {}
    for cue in template.cues:
        kind = kinds.get(label_words(cue, template.settings.guide), "") if is_label(cue) else ""
        if kind in own and cue.id not in translated:
            yield replace(as_label(translation_of(cue), own[kind], kind, settings.guide), edited=False)


def laid_cues(
    document: Document, sentences: Sequence[Sentence], text: str, models: ModelStore, progress: Progress
) -> list[Cue]:
    """Make cues of a running text that translates these sentences, under the active track's settings."""
    translated = text_sentences(text, rules_for(document.settings))
    if any(map(has_labels, translated)):
        sentences = [part for sentence in sentences for part in parted_at_asides(sentence)]
    texts = _Texts(document, sentences, translated, models, progress)
    cues = texts.cues(texts.matches())
    return [*cues, *_sound_labels(document, {source for cue in cues for source in cue.sources})]


def drafted_cues(
    document: Document,
    sentences: Sequence[Sentence],
    languages: tuple[str, str],
    translator: str,
    models: ModelStore,
    progress: Progress,
) -> list[Cue]:
    """Have a model translate each whole sentence, and make cues of that, marked as drafts."""
    texts = [each.text.strip(f"{NOTES} ") for each in sentences]  # a model would drop a lyric's notes
    said = list(dict.fromkeys(text for text in texts if any(map(str.isalpha, text))))
    model, tick = models.translator(translator, progress), partial(progress, "Translating")
    written = dict(zip(said, model.translate(said, *languages, tick) if said else (), strict=True))
    language, translated, matches = rules_for(document.settings), list[list[Word]](), []
    for at, (sentence, text) in enumerate(zip(sentences, texts, strict=True)):
        own = text_sentences(sentence.text.replace(text, written.get(text, text), 1), language)
        matches.append(Match(range(at, at + 1), range(len(translated), len(translated) + len(own))))
        translated += own
    if not translated:
        raise SubtoolError(f"The model {translator} wrote nothing.")
    return _Texts(document, sentences, translated, models, progress).cues(matches, "draft")
