"""Removing filled pauses, repeats and false starts, and closing the text up around them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import regex

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.progress import Progress
from subtool.core.text.sentence_ends import sentences
from subtool.core.text.spelling import capitalise, respell
from subtool.core.text.word_kinds import is_capitalised
from subtool.engine.ml.store import ModelStore
from subtool.engine.stumbles.chances import Chances, stumble_chances
from subtool.engine.stumbles.choice import stumbles_in
from subtool.engine.stumbles.runs import TRAILING_OFF, Run, Utterance
from subtool.engine.wording.apply_edits import Shortening, apply_edits

# The chance at which a comma stays before a pause, which often brings its own, and before a first try.
_COMMA_BEFORE_A_PAUSE, _COMMA_BEFORE_A_TRY = 0.4, 0.25
_BREAKING_OFF = regex.compile(r"(?:…|\.\.\.| ?—| ?--)$")
_AFTER_A_DASH = regex.compile(r"(?<=\p{L}(?:--|—))(?=\p{L})")


def _utterances(words: Sequence[Word], language: Language) -> Iterator[Utterance]:
    """The sentences. One that trails off is read with the next, which may be its second try."""
    start = 0
    for sentence in sentences(words, language):
        stop = sentence.stop
        goes_on = stop < len(words) and words[stop - 1].text.endswith(TRAILING_OFF) and not words[stop].turn
        if not goes_on:
            yield Utterance(words[start:stop], language)
            start = stop


def _without_marks(word: Word) -> Word:
    return respell(word, word.text.rstrip(",.…-–— ") or word.text)


def _settle_marks(utterance: Utterance, spans: Sequence[range], commas: Sequence[float]) -> list[Word]:
    """The words, with the marks around each stumble as they must be without it.

    The marks where a speaker broke off go, unless another sentence follows. A comma stays if the network
    finds it the sentence's own.
    """
    words, said, language = list(utterance.words), utterance.said, utterance.language
    for span in (span for span in spans if span.stop < len(words)):
        last, before = span[-1], span.start - 1
        had_a_comma = words[last].text.endswith(",") and not Run(utterance, span).attempt
        for at in span:
            words[at] = _without_marks(words[at])
        if before < 0:
            continue
        text, following = words[before].text, words[span.stop].text
        breaking_off = _BREAKING_OFF.search(utterance.words[last].text)
        is_completed = said[before] in language.no_line_end and said[span.stop] not in language.clause_openers
        may_end = text.rstrip(",")[-1:].isalnum() and not is_completed
        if breaking_off and may_end and is_capitalised(following):
            words[before] = respell(words[before], text.rstrip(",") + breaking_off[0])
        elif text.endswith(TRAILING_OFF) and following.islower() and commas[before] < _COMMA_BEFORE_A_PAUSE:
            words[before] = _without_marks(words[before])  # the dots were the hesitation's
        elif text.endswith(",") or (had_a_comma and text[-1].isalnum()):
            needed = _COMMA_BEFORE_A_PAUSE if span.start in utterance.empty else _COMMA_BEFORE_A_TRY
            comma = "," if commas[before] >= needed else ""
            words[before] = respell(words[before], text.removesuffix(",") + comma)
    return words


def _cleaned(utterance: Utterance, chances: Chances | None) -> dict[int, Word]:
    spans = stumbles_in(utterance, chances.stumble if chances else None)
    words = _settle_marks(utterance, spans, chances.comma) if chances else utterance.words
    deletions = [Shortening(span.start, span.stop) for span in spans]
    kept = apply_edits(words, range(len(words)), deletions, utterance.language, careful=False)
    if kept is None:
        return dict(enumerate(utterance.words))
    for span in spans if chances else ():
        before = span.start - 1
        if before in kept and span.stop in kept and words[before].text.endswith(","):
            # The comma stays whatever the rules for cuts say, and so does a capital that the word was given.
            text = words[before].text
            kept[before] = respell(
                kept[before], capitalise(text) if is_capitalised(kept[before].text) else text
            )
    return kept


def _pieces(words: Sequence[Word]) -> tuple[list[Word], list[int]]:
    """Part the words that are typed together at a dash ("we--we're"), and say whose each piece is."""
    pieces, origins = [], []
    for at, word in enumerate(words):
        first, *others = _AFTER_A_DASH.split(word.text)
        pieces += [respell(word, first), *(Word(text, word.end, word.end) for text in others)]
        origins += [at] * (1 + len(others))
    return pieces, origins


def _rejoined(words: Sequence[Word], origins: Sequence[int], kept: dict[int, Word]) -> dict[int, Word]:
    """Put what is left of each word's pieces together again."""
    whole = {}
    for at, group in groupby(kept, origins.__getitem__):
        places = list(group)
        first = places[0]
        text = "".join(kept[place].text for place in places)
        opens_its_word = first == 0 or origins[first - 1] != at
        own = kept[first] if opens_its_word else replace(words[at], turn=kept[first].turn)
        whole[at] = respell(own, text)
    return whole


def clean_all(
    texts: Sequence[Sequence[Word]], language: Language, models: ModelStore, progress: Progress
) -> list[dict[int, Word]]:
    """Clean many texts, which the model reads together."""
    split = list(map(_pieces, texts))
    parted = [list(_utterances(pieces, language)) for pieces, _ in split]
    every = [utterance.words for utterances in parted for utterance in utterances]
    chances = iter(stumble_chances(every, models, progress) if language.stumble_chances else [])
    cleaned = []
    for words, (_, origins), utterances in zip(texts, split, parted, strict=True):
        kept: dict[int, Word] = {}
        offset, turn = 0, False
        for utterance in utterances:
            turn = turn or utterance.words[0].turn  # it outlives a sentence that was only "Um."
            for at, word in _cleaned(utterance, next(chances, None)).items():
                kept[offset + at], turn = replace(word, turn=True) if turn else word, False
            offset += len(utterance.words)
        cleaned.append(_rejoined(words, origins, kept))
    return cleaned


def clean(
    spoken: Sequence[Word], language: Language, models: ModelStore, progress: Progress
) -> dict[int, Word]:
    """The words that stay, by their index among the spoken ones."""
    return clean_all([spoken], language, models, progress)[0]
