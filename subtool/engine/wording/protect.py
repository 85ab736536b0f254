"""What no cut may touch, whatever the model thinks of it."""

from collections.abc import Sequence

from subtool.core.cue import Word
from subtool.core.language import Language, Words
from subtool.core.words import bare
from subtool.engine.breaks.rules import is_capitalised, is_number
from subtool.engine.wording.mend import closing_marks, opening_marks

_LONGEST_PHRASE = 6
_PAIRED = '"“”«»()[]'


class Protections:
    """The rules for one sentence."""

    def __init__(self, words: Sequence[Word], language: Language) -> None:
        self._words, self._language = words, language
        self._said = [bare(word.text) for word in words]
        self._negations = self._find(language.negations)
        self._conditions = self._find(language.conditions)
        self._claims = (
            self._negations | self._conditions | self._find(language.restrictions | language.hedges)
        )
        self._scoped = self._negations | self._conditions | self._find(language.universals)
        self._facts = {
            index
            for index, word in enumerate(words)
            if any(map(str.isdigit, word.text))
            or is_number(word.text, language)
            or (index and is_capitalised(word.text[len(opening_marks(word.text)) :]))
        }
        if 1 in self._facts and is_capitalised(words[1].text) and self._said[0] not in language.markers:
            self._facts |= {0} if words[0].text[-1].isalpha() else set()

    def _find(self, listed: Words) -> set[int]:
        """Listed words: alone, in a phrase, or as an elided part ("n'a", "don't", "qu'aucun")."""
        found: set[int] = set()
        for start, word in enumerate(self._said):
            head, apostrophe, tail = word.rpartition("'")
            if apostrophe and (f"{head}'" in listed or word[-3:] in listed & {"n't"}):
                found.add(start)
            if word.partition("-")[0] in listed:
                found.add(start)
            for stop in range(start + 1, min(start + _LONGEST_PHRASE, len(self._said)) + 1):
                rest = self._said[start + 1 : stop]
                if " ".join([word, *rest]) in listed or (apostrophe and " ".join([tail, *rest]) in listed):
                    found.update(range(start, stop))
        return found

    def _only(self, span: range, phrases: Words) -> bool:
        """Whether the span is nothing but listed phrases."""
        stops = range(span.start + 1, min(span.start + _LONGEST_PHRASE, span.stop) + 1)
        return not span or any(
            " ".join(self._said[span.start : stop]) in phrases and self._only(range(stop, span.stop), phrases)
            for stop in stops
        )

    def _is_set_off(self, span: range) -> bool:
        before = span.start == 0 or bool(closing_marks(self._words[span.start - 1].text))
        return before and bool(closing_marks(self._words[span.stop - 1].text))

    def _is_aside(self, span: range) -> bool:
        """Between two commas or dashes inside the sentence, or a relative clause after a comma."""
        if span.start == 0 or not self._is_set_off(span):
            return False
        opener = self._said[span.start]
        if opener in self._language.relatives:
            return True
        # After a preposition or a conjunction it is a part of the claim, or one item of a list.
        linked = opener in self._language.no_comma_before | self._language.coordinators
        return (
            span.stop < len(self._words)
            and not linked
            and self._said[span.stop] in self._language.no_comma_before
        )

    def _clause(self, span: range) -> set[int]:
        """The span's surroundings, as far as a semicolon or a comma with "and" or "but"."""

        def parts(gap: int) -> bool:
            text = self._words[gap - 1].text
            return text.endswith(";") or (
                text.endswith(",") and self._said[gap] in self._language.coordinators
            )

        start = next((gap for gap in range(span.start, 0, -1) if parts(gap)), 0)
        stop = next((gap for gap in range(span.stop, len(self._words)) if parts(gap)), len(self._words))
        return set(range(start, stop)) - set(span)

    def allows(self, span: range, tier: int) -> bool:
        language, inside = self._language, set(span)
        said = self._said[span.start : span.stop]
        if len(span) == len(self._words) or any(
            mark in self._words[index].text for index in span for mark in _PAIRED
        ):
            return False
        if (
            said == self._said[span.stop : span.stop + len(span)]
            or said == self._said[max(span.start - len(span), 0) : span.start]
        ):
            # A repeat loses nothing if it was a restart. "Had had" and "nous nous" are grammar.
            return not inside & self._facts and (
                len(span) > 1
                or not self._words[span.stop - 1].text.isalpha()
                or said[0] in language.no_line_end
            )
        if self._is_set_off(span) and self._only(span, language.markers | language.tags):
            return True
        clause = self._clause(span)
        negated = any(index < span.start for index in clause & self._negations)
        if (
            negated
            and not self._is_set_off(span)
            and (set(said) & language.degrees or (tier > 1 and not self._only(span, language.markers)))
        ):
            return False  # "not very safe" is not "not safe"
        if self._only(span, language.markers):
            return True
        aside = self._is_aside(span)
        if inside & self._claims and not (aside and said[0] in language.relatives):
            return False
        if inside & self._facts and not aside:
            return False
        if (
            len(span) == 1
            and "'" in said[0][:3]
            and said[0].partition("'")[0] + "e" in language.no_line_end | language.stutters
        ):
            return False  # "l'immense" carries its noun's article
        # Under a negation, a condition or "all", a lost detail widens the claim: "nobody [in the village]".
        return tier < 3 or aside or not clause & self._scoped
