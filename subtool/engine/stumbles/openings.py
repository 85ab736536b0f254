"""Openings that come to nothing. Their times and marks show them, so no network is asked."""

from collections.abc import Iterator

from subtool.engine.pauses import LONG_SILENCE
from subtool.engine.stumbles.runs import TRAILING_OFF, Utterance, is_negation, leans_on_the_next

_LONGEST = 3


def _said_into_silence(utterance: Utterance) -> Iterator[range]:
    """As in "[So] … do you think", where the word would have a caption to itself."""
    language, words = utterance.language, utterance.words
    full = [at for at, word in enumerate(utterance.said) if word not in language.filled_pauses]
    if len(full) < 2 or utterance.said[full[0]] not in language.coordinators & language.markers:
        return
    first, second = full[:2]
    if any(words[at + 1].start - words[at].end >= LONG_SILENCE for at in range(first, second)):
        yield range(first, first + 1)


def _trailing_off(utterance: Utterance) -> Iterator[range]:
    """As in "[We have to…] This matters": a few small words, which have said nothing yet."""
    language, said = utterance.language, utterance.said
    for at, word in enumerate(utterance.words[:-1][:_LONGEST]):
        is_small = leans_on_the_next(said[at], language) and not is_negation(said[at], language)
        if not is_small or said[at] in language.contrasts | language.hedges | language.conditions:
            return
        if word.text.endswith(TRAILING_OFF):
            if said[at] in language.no_line_end | language.stutters:  # "It is…" may be a whole answer
                yield range(at + 1)
            return


def idle_openings(utterance: Utterance) -> set[int]:
    """Find the places of a sentence's first words, where they lead nowhere."""
    if utterance.has_notes or not utterance.words[0].text[0].isalpha():
        return set()
    return {at for span in (*_said_into_silence(utterance), *_trailing_off(utterance)) for at in span}
