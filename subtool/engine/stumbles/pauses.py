"""Filled pauses, and the words that only look like them."""

from itertools import pairwise

from subtool.core.text.sentence_ends import is_abbreviation
from subtool.core.text.spelling import closing_marks, opening_marks
from subtool.engine.stumbles.runs import Utterance


def _is_an_answer(utterance: Utterance, index: int) -> bool:
    """As in "Uh huh, I did", or "Uh, uh." alone."""
    said = utterance.said
    pairs = pairwise(said[max(index - 1, 0) : index + 2])
    return any(
        " ".join(pair) in utterance.language.answers and (pair[0] != pair[1] or len(said) == 2)
        for pair in pairs
    )


def is_filled_pause(utterance: Utterance, index: int) -> bool:
    """Whether a word is an "um" by its spelling. "The ER" is a place, and "Mr Um" a person."""
    language, written = utterance.language, utterance.words[index].text
    if utterance.said[index] not in language.filled_pauses:
        return False
    text = written.removeprefix(opening_marks(written))
    is_quoted = text != written and bool(closing_marks(written).strip(",.… "))
    before = utterance.words[index - 1].text if index and text == written else "."
    opens = not before[-1].isalnum() and not is_abbreviation(before, language)
    is_in_lower_case = text.islower() or (opens and text[1:].islower())
    return is_in_lower_case and not is_quoted and not _is_an_answer(utterance, index)
