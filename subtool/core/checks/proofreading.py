"""What a client's proofreader finds in a cue: doubled words, spaces, capitals and number style."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from subtool.core.checks.corrections import Correction, CorrectionKind
from subtool.core.checks.criteria import Criteria
from subtool.core.checks.pairs import unclosed_marks
from subtool.core.model.cue import Cue, Word
from subtool.core.style.doubles import is_doubled
from subtool.core.style.house import HouseStyle
from subtool.core.style.typography import with_capital, with_missing_spaces, with_spaced_marks
from subtool.core.text.looks import without_labels
from subtool.core.text.quotations import is_code
from subtool.core.text.words import locate_words, split_words

_CONTEXT = 8  # words of each neighbour


@dataclass(frozen=True)
class _Text:
    """A cue's words among those of its neighbours."""

    cue: Cue
    words: list[Word]
    places: dict[int, tuple[int, int]]  # where each of the cue's own words stands in its text

    @classmethod
    def of(cls, cues: Sequence[Cue], index: int) -> "_Text":
        cue, neighbours = cues[index], range(len(cues))
        before = _words_of(without_labels(cues[index - 1]))[-_CONTEXT:] if index - 1 in neighbours else ()
        after = _words_after(cue, cues[index + 1])[:_CONTEXT] if index + 1 in neighbours else []
        text = without_labels(cue)
        own = _words_after(cues[index - 1], cue) if index else _words_of(text)
        places = {at: (start, end) for at, (start, end, _) in enumerate(locate_words(text), len(before))}
        return cls(cue, [*before, *own, *after], places)

    def replacing(self, kind: CorrectionKind, start: int, stop: int, text: str) -> Correction:
        """Put a text in the place of words[start:stop]. A line break among them moves to their end."""
        first, last = self.places[start][0], self.places[stop - 1][1]
        old = self.cue.text[first:last]
        if "\n" in old and self.cue.text[last : last + 1] == " ":
            return Correction(kind, first, last + 1, f"{text}\n", old)
        return Correction(kind, first, last, text)


@lru_cache(8)  # each cue is read three times: on its own, and beside each neighbour
def _words_of(text: str) -> tuple[Word, ...]:
    return tuple(split_words(text))


def _words_after(earlier: Cue, cue: Cue) -> list[Word]:
    words = list(_words_of(without_labels(cue)))
    if words and earlier.speakers[-1] != cue.speakers[0]:
        words[0] = replace(words[0], turn=True)
    return words


def _doubles(text: _Text, criteria: Criteria) -> Iterator[Correction]:
    for at, (start, end) in text.places.items():
        if not is_doubled(text.words, at, criteria.language):
            continue
        first, second = text.words[at - 1].text, text.words[at].text
        detail = f"{first} {second}"
        if at - 1 in text.places and (at + 1 not in text.places or text.cue.text[start - 1] != "\n"):
            # The first one's capital and quote stay, and the second one's stop.
            yield Correction(
                "doubled", text.places[at - 1][1], start + len(first.lstrip('"“«([¿¡ \xa0')), "", detail
            )
        elif at + 1 in text.places and second.isalpha():
            yield Correction("doubled", start, text.places[at + 1][0], "", detail)
        elif at - 1 in text.places:
            yield Correction("doubled", text.places[at - 1][1], end, second[len(first) :], detail)


def _typography(text: _Text, criteria: Criteria) -> Iterator[Correction]:
    language = criteria.language
    for at in text.places:
        old = text.words[at].text
        mended: dict[CorrectionKind, str] = {"capital": with_capital(text.words, at, language)}
        if not old.isalpha():
            mended["missing-space"] = with_missing_spaces(old)
            mended["mark-spacing"] = with_spaced_marks(old, language) if criteria.guide.spaced_marks else old
        for kind, new in mended.items():
            if new != old and not is_code(text.words, at):
                yield text.replacing(kind, at, at + 1, new)


def _numbers(text: _Text, criteria: Criteria) -> Iterator[Correction]:
    for one in HouseStyle(criteria.guide, criteria.language, criteria.terms).numbers(text.words, text.places):
        yield text.replacing("number", one.start, one.stop, one.text)


def proofread(cues: Sequence[Cue], index: int, criteria: Criteria) -> Iterator[Correction]:
    """Find what the guide's checks of the text would correct in one cue."""
    guide = criteria.guide
    if guide.check_pairs:
        yield from unclosed_marks(cues, index)
    checks = (
        (guide.check_doubles, _doubles),
        (guide.check_typography, _typography),
        (guide.check_numbers, _numbers),
    )
    if wanted := [check for is_on, check in checks if is_on]:
        text = _Text.of(cues, index)
        for check in wanted:
            yield from check(text, criteria)
