"""A sentence as it was said, and a run of its words that may be a stumble."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.text.word_kinds import find_terms, is_number
from subtool.core.text.words import bare

_LONGEST_PHRASE = 3  # words
_REPAIR = 4  # a second try may be this many words longer than the first
TRAILING_OFF = ("…", "...")


def places_of(phrases: frozenset[str], said: Sequence[str]) -> set[int]:
    """The indices of the words that belong to one of these phrases."""
    return {
        at
        for start in range(len(said))
        for stop in range(start + 1, min(start + _LONGEST_PHRASE, len(said)) + 1)
        if " ".join(said[start:stop]) in phrases
        for at in range(start, stop)
    }


@dataclass(frozen=True)
class Utterance:
    """A sentence, with any that trailed off before it."""

    words: Sequence[Word]
    language: Language

    @cached_property
    def said(self) -> list[str]:
        """The bare words."""
        return [bare(word.text) for word in self.words]

    @cached_property
    def empty(self) -> set[int]:
        """The places of filled pauses and fillers."""
        language = self.language
        return places_of(language.filled_pauses | language.fillers | language.grunts, self.said)

    def next_full(self, start: int) -> int:
        """Find the first place from here on that has no pause or filler."""
        return next(at for at in count(start) if at not in self.empty)

    @cached_property
    def apologies(self) -> set[int]:
        """The places of words that may announce a correction."""
        return places_of(self.language.apologies, self.said)

    @cached_property
    def has_notes(self) -> bool:
        """Whether it is marked as sung."""
        return any(word.text.startswith("# ") or "♪" in word.text or "♫" in word.text for word in self.words)

    @cached_property
    def terms(self) -> list[range]:
        """Where the project's terms stand."""
        return find_terms(self.words, self.language)


@dataclass(frozen=True)
class Run:
    """Words that the network would remove."""

    utterance: Utterance
    span: range

    @property
    def language(self) -> Language:
        """The rules of the speech."""
        return self.utterance.language

    def text(self, at: int) -> str:
        """A word of the utterance as written, or nothing beyond its ends."""
        return self.utterance.words[at].text if 0 <= at < len(self.utterance.words) else ""

    @cached_property
    def attempt(self) -> list[int]:
        """The places of its words, pauses and fillers aside."""
        return [at for at in self.span if at not in self.utterance.empty]

    @cached_property
    def tried(self) -> list[str]:
        """The bare words of the attempt."""
        return [self.utterance.said[at] for at in self.attempt]

    @cached_property
    def repair(self) -> list[str]:
        """The bare words that follow, pauses and fillers aside, as far as a second try may reach."""
        said, stop = self.utterance.said, self.span.stop
        ahead = range(stop, min(stop + len(self.attempt) + _REPAIR, len(said)))
        return [said[at] for at in ahead if at not in self.utterance.empty]

    @cached_property
    def lost(self) -> list[int]:
        """The places of the words that are not said again, whole or at greater length."""
        return [at for at in self.attempt if not self._is_said_again(at)]

    def _is_said_again(self, at: int) -> bool:
        return any(self._begins(at, later) for later in self.repair)

    def _begins(self, at: int, later: str) -> bool:
        """Whether a later word is this one, or what this one was to be: "al also", "we we're", "de d'eau"."""
        word, language = self.utterance.said[at], self.language
        if word == later:
            return True
        if is_number(word, language) or word in language.negations:
            return False  # "six" does not begin "sixty", nor "no" "nothing"
        if later.startswith((word + "'", word[:-1] + "'")):
            return True
        small_words = (language.no_line_end, language.stutters, language.plain_words)
        is_whole = any(word in words for words in small_words)  # "a awful", "to Tokyo", "il y a aussi"
        return later.startswith(word) and (not is_whole or "-" in self.text(at))

    @cached_property
    def is_plain_repeat(self) -> bool:
        """Whether what follows begins with the same words, however often they were tried."""
        matched = 0
        for at in self.attempt:
            if not self._matches(at, matched):
                matched = 0
            if not self._matches(at, matched):
                return False
            matched += 1
        return True

    def _matches(self, at: int, place: int) -> bool:
        return place < len(self.repair) and self._begins(at, self.repair[place])

    def loses(self, phrases: frozenset[str]) -> bool:
        """Whether one of these words or phrases is not said again, or is cut short: "alors [que]"."""
        span = self.span
        start = max(span.start - _LONGEST_PHRASE + 1, 0)
        near = self.utterance.said[start : span.stop + _LONGEST_PHRASE - 1]
        listed = {start + at for at in places_of(phrases, near)}
        is_cut_short = {span.start - 1, span.start} <= listed and self.tried[:1] != self.repair[:1]
        return is_cut_short or not listed.isdisjoint(self.lost)

    @property
    def is_cut_short(self) -> bool:
        """Whether the attempt ends in a hyphen, or in an elision with nothing after it."""
        return any(self.text(at).rstrip(",.…").endswith(("-", "'", "’")) for at in self.attempt[-1:])

    @property
    def is_cut_off(self) -> bool:
        """Whether it is plain that the speaker stopped: by a dash, by dots or by a pause."""
        last = self.span[-1]
        trails_off = self.text(last).rstrip(",").endswith(("—", *TRAILING_OFF))
        return self.is_cut_short or trails_off or last in self.utterance.empty

    @property
    def is_unfinished(self) -> bool:
        """Whether the attempt stops where no phrase does."""
        return any(leans_on_the_next(word, self.language) for word in self.tried[-1:])

    @property
    def starts_again(self) -> bool:
        """Whether what follows opens with the attempt's first word."""
        return bool(self.attempt) and self._matches(self.attempt[0], 0)

    @property
    def is_one_word_repeated(self) -> bool:
        """Whether it only says the next word, once or more."""
        return bool(self.tried) and set(self.tried) == set(self.repair[:1])


def is_negation(word: str, language: Language) -> bool:
    """Whether a bare word negates, whole or contracted."""
    return word in language.negations or word.endswith("n't") or word.startswith("n'")


def are_alike(word: str, other: str, language: Language) -> bool:
    """Whether two small words are of one kind, so that either may have been said for the other."""
    stems = {word.partition("'")[0], other.partition("'")[0]}
    kinds = (
        language.determiners,
        language.prepositions,
        language.subjects,
        language.relatives,
        language.auxiliaries,
    )
    return any(stems <= kind or {word, other} <= kind for kind in kinds)


def leans_on_the_next(word: str, language: Language) -> bool:
    """Whether it is one of the small words on which no phrase ends."""
    lists = (language.no_line_end, language.no_comma_after, language.clause_openers, language.stutters)
    is_listed = any(word in words or word.rpartition("'")[2] in words for words in lists)
    return is_listed or word.endswith("n't")
