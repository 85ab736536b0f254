"""Breaks that a subtitler never makes while there is any other choice."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import regex

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.text.sentence_ends import ends_sentence, is_abbreviation
from subtool.core.text.word_kinds import dangles, find_terms, is_capitalised, is_number
from subtool.core.text.words import bare
from subtool.engine.search.costs import DANGLING, FIXED_PHRASE, INSEPARABLE

# Capitals mark names only where fewer words than this have one: a share of them, or a handful.
_MOST_CAPITALS, _FEW_CAPITALS = 0.7, 5

_CLINGS_BACK = regex.compile(r"[?!:;»%,)\]、。？！」』]")
_DIGIT_GROUP = regex.compile(r"\d{3}(?!\d)")


def _inside_name(words: Sequence[Word], index: int, language: Language) -> bool:
    def capitalised(at: int) -> bool:
        return 0 <= at < len(words) and is_capitalised(
            words[at].text.lstrip('"“«(\xa0 ') if at == index else words[at].text
        )

    left, right = words[index].text, words[index + 1].text
    if language.capitalised_nouns or not left[-1].isalpha():
        return False
    if capitalised(index):
        particle = right in language.name_particles and capitalised(index + 2)
        opens_sentence = index == 0 or ends_sentence(words, index - 1, language)
        return capitalised(index + 1) or (particle and not opens_sentence)
    return left in language.name_particles and capitalised(index - 1) and capitalised(index + 1)


def _inside_spelt_number(words: Sequence[Word], index: int, language: Language) -> bool:
    """On either side of the link in "a hundred and twelve" or "two point five"."""
    links = language.numerals.links if language.numerals else ()
    return any(
        0 < link < len(words) - 1
        and words[link].text in links
        and words[link - 1].text in language.numbers
        and is_number(words[link + 1].text, language)
        for link in (index, index + 1)
    )


def _inside_quantity(left: str, right: str, language: Language) -> bool:
    """Whether what follows a number is its unit, or more of the number."""
    unit = bare(right) in language.units or right.rstrip(".,;:?! ") in language.units
    spelt_on = not left[-1].isdigit() and is_number(right, language)
    return unit or spelt_on or bool(_DIGIT_GROUP.match(right))


def _inseparable(words: Sequence[Word], index: int, language: Language, cased: bool) -> bool:
    left, right = words[index].text, words[index + 1].text
    if _CLINGS_BACK.match(right) or _inside_spelt_number(words, index, language):
        return True
    if left[-1].isalnum() and is_number(left, language):
        return _inside_quantity(left, right, language)
    if bare(left) in language.titles and not right.islower():
        return is_capitalised(right) if left[-1].isalpha() else is_abbreviation(left, language)
    if is_abbreviation(left, language):
        initial = left.count(".") == 1 and len(bare(left)) == 1 and left.isupper()
        return initial or "-" in left or right[0].isdigit()  # "J. Smith", "J.-L. Petit", "fig. 3"
    return cased and _inside_name(words, index, language)


@lru_cache(8)
def _by_first_word(phrases: frozenset[str]) -> dict[str, list[list[str]]]:
    """What may follow each word that opens a fixed phrase."""
    found: dict[str, list[list[str]]] = {}
    for first, *rest in map(str.split, phrases):
        found.setdefault(first, []).append(rest)
    return found


def _inside_fixed_phrases(words: Sequence[Word], language: Language) -> Iterator[int]:
    """The gaps inside the language's fixed phrases. A punctuation mark ends a phrase."""
    endings, said = _by_first_word(language.fixed_phrases), [bare(word.text) for word in words]
    for start, first in enumerate(said):
        unelided = first.rpartition("'")[2]  # "qu'il" opens what "il" does
        for rest in endings.get(first if first in endings else unelided, []):
            gaps = range(start, start + len(rest))
            if gaps.stop < len(words) and all(
                words[gap].text[-1].isalpha() and wanted in ("*", said[gap + 1])
                for gap, wanted in zip(gaps, rest, strict=True)
            ):
                yield from gaps


def ruled_out(words: Sequence[Word], language: Language) -> list[float]:
    """How many faults a break after each word counts for, by rule."""
    cased = sum(word.text[0].isupper() for word in words) < max(_MOST_CAPITALS * len(words), _FEW_CAPITALS)
    faults = [0.0] * len(words)
    for index in _inside_fixed_phrases(words, language):
        faults[index] = FIXED_PHRASE
    for index in range(len(words) - 1):
        if words[index + 1].turn:
            faults[index] = 0.0
        elif _inseparable(words, index, language, cased):
            faults[index] = INSEPARABLE
        elif dangles(words[index].text, language):
            faults[index] = DANGLING
    for term in find_terms(words, language):
        faults[term.start : term.stop - 1] = [INSEPARABLE] * (len(term) - 1)
    return faults
