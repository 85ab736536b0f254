"""Where a sentence has the kinds of word that its claim rests on. It is searched once for each kind."""

from collections.abc import Sequence
from functools import cache, cached_property

from subtool.core.model.cue import Word
from subtool.core.model.language import Language, Words
from subtool.core.text.spelling import opening_marks
from subtool.core.text.word_kinds import is_capitalised, is_number
from subtool.core.text.words import bare
from subtool.engine.wording.patterns import gaps_at

_LONGEST_PHRASE = 6


@cache
def _first_words(phrases: Words) -> Words:
    return frozenset(phrase.partition(" ")[0] for phrase in phrases)


def _has_listed_part(word: str, listed: Words) -> bool:
    """Whether the word is listed, or its part before a hyphen, or an elided part ("n'a", "don't")."""
    head, apostrophe, _ = word.rpartition("'")
    if word.partition("-")[0] in listed:
        return True
    return bool(apostrophe) and (f"{head}'" in listed or ("n't" in listed and word.endswith("n't")))


class Sentence:
    """A sentence's words, and the indices of those of each kind."""

    def __init__(self, words: Sequence[Word], language: Language) -> None:
        self.words, self.language = words, language
        self.said = [bare(word.text) for word in words]
        self._found: dict[Words, set[int]] = {}

    def find(self, listed: Words) -> set[int]:
        """Find the listed words: alone, in a phrase, or beside an elision ("qu'aucun")."""
        if listed not in self._found:
            self._found[listed] = self._search(listed)
        return self._found[listed]

    def _search(self, listed: Words) -> set[int]:
        found: set[int] = set()
        openers = _first_words(listed)
        for start, word in enumerate(self.said):
            if _has_listed_part(word, listed):
                found.add(start)
            for first in openers.intersection((word, word.rpartition("'")[2])):
                for stop in range(start + 1, min(start + _LONGEST_PHRASE, len(self.said)) + 1):
                    if " ".join([first, *self.said[start + 1 : stop]]) in listed:
                        found.update(range(start, stop))
        return found

    def is_only(self, span: range, *lists: Words) -> bool:
        """Whether the span is nothing but phrases from these lists."""
        for stop in range(span.start + 1, min(span.start + _LONGEST_PHRASE, span.stop) + 1):
            phrase = " ".join(self.said[span.start : stop])
            if any(phrase in listed for listed in lists) and self.is_only(range(stop, span.stop), *lists):
                return True
        return not span

    @property
    def negations(self) -> set[int]:
        return self.find(self.language.negations)

    @property
    def conditions(self) -> set[int]:
        return self.find(self.language.conditions)

    @property
    def universals(self) -> set[int]:
        return self.find(self.language.universals)

    @cached_property
    def qualifiers(self) -> set[int]:
        """Conditions and hedges."""
        return self.conditions | self.find(self.language.hedges)

    @cached_property
    def claims(self) -> set[int]:
        """All that denies, qualifies or restricts."""
        return self.negations | self.qualifiers | self.find(self.language.restrictions)

    @cached_property
    def meant(self) -> set[int]:
        """Words that are often empty, in places where they are not. A full stop stands before the first."""
        return set(gaps_at(self.language.meant, [Word("."), *self.words], self.language))

    @cached_property
    def figures(self) -> set[int]:
        """Numbers, in digits or in words."""
        return {
            at
            for at, word in enumerate(self.words)
            if any(map(str.isdigit, word.text)) or is_number(word.text, self.language)
        }

    @cached_property
    def facts(self) -> set[int]:
        """Figures and names. The first word counts only as the start of a longer name."""
        texts = [word.text for word in self.words]
        names = {
            at for at, text in enumerate(texts) if at and is_capitalised(text[len(opening_marks(text)) :])
        }
        facts = self.figures | names
        name_follows = 1 in facts and is_capitalised(texts[1])
        if name_follows and texts[0][-1].isalpha() and self.said[0] not in self.language.markers:
            facts.add(0)
        return facts

    @cached_property
    def clause_edges(self) -> list[int]:
        """The gaps at each end, after a semicolon, and between a comma and "and" or "but"."""
        inner = (
            gap
            for gap, word in enumerate(self.words[:-1], 1)
            if word.text.endswith(";")
            or (word.text.endswith(",") and self.said[gap] in self.language.coordinators)
        )
        return [0, *inner, len(self.words)]
