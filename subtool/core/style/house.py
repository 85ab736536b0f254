"""A text in the house style."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from subtool.core.model.cue import Word
from subtool.core.model.guide import Guide
from subtool.core.model.language import Language
from subtool.core.style.figures import Figures
from subtool.core.style.letters import Letters
from subtool.core.style.number_words import NumberWords
from subtool.core.style.reading import Reading, Restyling
from subtool.core.style.typography import (
    with_capital,
    with_currency_sign,
    with_ellipsis,
    with_missing_spaces,
    with_scale_word,
    with_spaced_marks,
    with_usual_signs,
    without_stray_space,
)
from subtool.core.text.quotations import is_code
from subtool.core.text.spelling import respell
from subtool.core.text.words import join_words

_PART = re.compile(r"\w+")


@dataclass(frozen=True)
class HouseStyle:
    """The rules of a guide and a language, with the programme's word list as it was typed."""

    guide: Guide
    language: Language
    terms: Sequence[str] = ()

    def _in_terms(self, text: Reading) -> set[int]:
        """The words of the programme's own terms, which stay as they are: "Twelve South"."""
        phrases = [phrase for term in self.terms if (phrase := term.lower().strip())]
        firsts = {phrase.split()[0] for phrase in phrases}
        starts = [start for start in range(len(text)) if text.said(start) in firsts]
        return {
            at
            for start in starts
            for phrase in phrases
            for at in range(start, text.phrase_stop(start, phrase))
        }

    def _restylings(self, text: Reading) -> tuple[list[Restyling], list[Restyling]]:
        """Those of spelt letters, and those of numbers."""
        taken, language = self._in_terms(text), self.language
        letters: list[Restyling] = []
        if language.spelling.letter_words:
            letters += _outside(Letters(text, language, self.terms).restylings(), taken)
        if not language.numerals:
            return letters, []
        taken |= {at for one in letters for at in range(one.start, one.stop)}
        figures = Figures(text, self.guide, NumberWords(language, language.numerals))
        return letters, list(_outside(figures.restylings(taken), taken))

    def _may_be_number(self, word: Word) -> bool:
        """A quick test, which spares most cues the work."""
        parts, rules = _PART.findall(word.text.lower()), self.language.numerals
        return rules is not None and any(
            part.isdigit()
            or part in self.language.numbers
            or part in rules.percent
            or _is_ordinal(part, rules.ordinal)
            for part in parts
        )

    def numbers(self, words: Sequence[Word], own: Collection[int]) -> list[Restyling]:
        """Find the numbers that the guide writes another way, among the `own` words. The rest are context."""
        if not any(self._may_be_number(words[at]) for at in own):
            return []
        return [
            one
            for one in self._restylings(Reading(words))[1]
            if one.start in own and one.stop - 1 in own and _differs(one, words)
        ]

    def typeset(self, words: Sequence[Word], index: int) -> str:
        """Return a word's text with its capital, sign, spaces and ellipsis. Code stays as it is typed."""
        text = with_capital(words, index, self.language)
        if self.guide.currency_signs and text == words[index].text:
            text = with_currency_sign(words, index, self.language)
        if text.isalpha():
            return text
        if is_code(words, index):
            return words[index].text
        text = with_scale_word(with_usual_signs(text, self.language), self.language)
        text = with_ellipsis(without_stray_space(with_missing_spaces(text)), self.guide)
        return with_spaced_marks(text, self.language) if self.guide.spaced_marks else text

    def restyle(self, words: Sequence[Word]) -> dict[int, Word]:
        """Write words in this style, each under the index of the first of those that it stands for."""
        styled = dict(enumerate(words))
        letters, numbers = self._restylings(Reading(words))
        for one in (*letters, *numbers):
            said = [styled.pop(at) for at in range(one.start, one.stop)]
            first, *others = _rewritten(said, one.text)
            styled |= [(one.start, first), *enumerate(others, one.stop - len(others))]
        origins = sorted(styled)
        shown = [styled[at] for at in origins]
        return {at: respell(shown[index], self.typeset(shown, index)) for index, at in enumerate(origins)}


@lru_cache(20_000)
def _is_ordinal(word: str, pattern: str) -> bool:
    return bool(re.fullmatch(pattern, word))


def _differs(restyling: Restyling, words: Sequence[Word]) -> bool:
    """Whether it changes more than the kind of space."""
    old = join_words(words[restyling.start : restyling.stop])
    return bool(restyling.text) and restyling.text.split() != old.split()


def _outside(restylings: Iterable[Restyling], taken: set[int]) -> Iterator[Restyling]:
    return (one for one in restylings if taken.isdisjoint(range(one.start, one.stop)))


def _rewritten(said: Sequence[Word], text: str) -> list[Word]:
    """A text as words at the times of those that it stands for: "$2 billion" ends as "dollars" does."""
    if not text:
        return [replace(word, unsure=True) for word in said]
    first, *others = text.split(" ", min(text.count(" "), len(said) - 1)) if _is_parted(text) else [text]
    head = len(said) - len(others)
    unsure = any(word.unsure for word in said[:head])
    joined = replace(respell(said[0], first), end=said[head - 1].end, unsure=unsure)
    return [joined, *map(respell, said[head:], others)]


def _is_parted(text: str) -> bool:
    """Whether its spaces stand between words, rather than before a mark as in "20 ?"."""
    return all(any(map(str.isalnum, piece)) for piece in text.split(" "))
