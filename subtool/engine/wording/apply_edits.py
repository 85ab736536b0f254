"""Taking words out and leaving the rest well formed: capitals, punctuation, a and an, elision."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.text.quotations import CALL
from subtool.core.text.sentence_ends import is_abbreviation
from subtool.core.text.spelling import capitalise, closing_marks, opening_marks, respell
from subtool.core.text.word_kinds import is_capitalised
from subtool.core.text.words import bare, has_final_mark
from subtool.engine.wording.commas import comma_rule

_QUOTES = re.compile(r"\s*[\"”»)\]]")
_SYMBOL = re.compile(r"[b-df-hj-np-tv-xz](?![\w'’-])|\w+_")  # whose case is a part of it: "x", "max_size"
_DASH_END = ("--", "–", "—", " -")


@dataclass(frozen=True, slots=True)
class Shortening:
    """Words[start:stop] may go, or become `text`, at a cost."""

    start: int
    stop: int
    cost: float = 0.0
    text: str = ""
    reworded: bool = False  # by the generator
    risky: bool = False  # too often wrong to be made with nobody looking
    risk: float = 0.2  # the chance that a reader would find it wrong, if it is risky
    is_detail: bool = False  # it takes something that the sentence tells, by the cut model
    needs: float = 0.0  # the chance that the judge must give it, for it not to become risky
    is_unread: bool = False  # its risk is a first guess, which verifying will revise
    comma: bool | None = None  # whether a comma outlives the words, where the judge overruled the rules
    approved: bool = False  # a rewording that a person has listed for the house

    def moved(self, offset: int) -> "Shortening":
        """Count its words from another place."""
        return replace(self, start=self.start + offset, stop=self.stop + offset)


def _closes_sentence(text: str, language: Language) -> bool:
    return has_final_mark(text) and not is_abbreviation(text, language)


def _opens_sentence(left: str, first: Word, language: Language) -> bool:
    """Whether deleted words began a sentence. Their capital tells, after an initial or a sound label."""
    may_have_ended = left.endswith((".", "]", ")")) and is_capitalised(first.text)
    return not left or first.turn or may_have_ended or _closes_sentence(left, language)


class _Run(NamedTuple):
    """Words that are deleted together."""

    span: range
    comma: bool | None


def _wants_comma(words: Sequence[Word], run: _Run, language: Language) -> bool:
    if run.comma is not None:
        return run.comma
    rule = comma_rule(words, run.span, language)
    return rule is not None and rule.stays


def _at_opening(words: Sequence[Word], span: range, left: str, right: str, starts: bool) -> tuple[str, str]:
    """Hand the capital and the opening quotes of deleted words on to the next."""
    first = words[span.start].text
    opening, closing = _marks(words, span)
    has_capital = first[len(opening) :][:1].isupper() and (starts or bare(first) != "i")
    if right and has_capital and not (_SYMBOL.match(right) or CALL.search(right)):
        right = capitalise(right)
    return left and left + "".join(_QUOTES.findall(closing)), right and opening + right


def _marks(words: Sequence[Word], span: range) -> tuple[str, str]:
    """The marks at each end of deleted words, but for quotes that open and close there."""
    opening, closing = opening_marks(words[span.start].text), closing_marks(words[span[-1]].text)
    if opening.strip() and _QUOTES.search(closing):
        return "", _QUOTES.sub("", closing)
    return opening, closing


def _ended(words: Sequence[Word], span: range, stem: str, closing: str, language: Language) -> str:
    """Move the mark that ended deleted words back to the word before."""
    tail = " ".join(bare(words[index].text) for index in span)
    if any(tail == tag or tail.endswith(f" {tag}") for tag in language.tags):
        closing = re.sub(r"\s*\?", ".", closing)  # "It's cold, [you know?]" is a statement
    stem = stem.rstrip(" -–—;") or stem
    return stem + closing.removeprefix("." if stem.endswith(".") else "").rstrip(",")


def _punctuate(
    words: Sequence[Word], run: _Run, left: str, right: str, language: Language
) -> tuple[str, str]:
    """Give the words on each side of a run the marks that it leaves them. "" stands for no word."""
    opening, closing = _marks(words, run.span)
    starts = _opens_sentence(left, words[run.span.start], language)
    if starts or left.endswith(":") or opening.strip():
        return _at_opening(words, run.span, left, right, starts)
    stem = left.removesuffix(",")
    if left.endswith(_DASH_END) and closing.endswith(_DASH_END) and right:
        return left.rstrip(" -–—") or left, right
    if "!" in closing and right[:1].islower():  # "se révèle, hélas ! de plus en plus"
        closing = ","
    if closing.strip(", -") or closing.endswith(" -") or not right:
        return _ended(words, run.span, stem, closing, language), right
    had_comma = stem != left or (closing == "," and left[-1].isalnum())
    return stem + "," if had_comma and _wants_comma(words, run, language) else stem, right


def agree(left: str, right: str, language: Language) -> str | None:
    """Spell the left word as it must be before the right one. None where that is not certain."""
    at = len(opening_marks(left))
    for join in language.joins if left[-1:].isalpha() and right else ():
        if re.fullmatch(join.words, left[at:].lower()) and re.match(join.after, right):
            if not join.becomes or (left[at:] == "A" and join.becomes != "a"):  # perhaps "Plan A"
                return None
            return left[:at] + (capitalise(join.becomes) if left[at].isupper() else join.becomes)
    return left


def _runs(words: Sequence[Word], shortenings: Iterable[Shortening]) -> list[_Run]:
    runs: list[_Run] = []
    for shortening in shortenings:
        # Deletions in two sentences stay apart, or the full stop between them would go too.
        touches = bool(runs) and runs[-1].span.stop == shortening.start
        start, comma = shortening.start, shortening.comma
        if touches and not has_final_mark(words[start - 1].text):
            earlier = runs.pop()
            start, comma = earlier.span.start, earlier.comma if comma is None else comma
        runs.append(_Run(range(start, shortening.stop), comma))
    return runs


def _is_elided(left: str, agreed: str) -> bool:
    return agreed != left and agreed.endswith("'")


def _close_up(
    words: Sequence[Word], span: range, kept: dict[int, Word], run: _Run, language: Language, careful: bool
) -> bool:
    """Join the kept words on each side of a deleted run, in place. False where that cannot be done."""
    earlier = (index for index in range(run.span.start - 1, span.start - 1, -1) if index in kept)
    before, after = next(earlier, span.start - 1), run.span.stop
    old_left = kept.get(before, words[before]).text if before >= 0 else ""
    old_right = kept.get(after, words[after]).text if after < len(words) else ""
    left, right = _punctuate(words, run, old_left, old_right, language)
    agreed = agree(left, right, language)
    if agreed is None and careful:
        return False
    elided = _is_elided(left, agreed or left)
    left = agreed or left
    label = "".join(words[index].label for index in run.span)  # it passes to the next word
    if before not in kept and left not in (old_left, old_left.removesuffix(",")):
        return False  # the search can take a comma off the caption before, and do no more to it
    if after not in kept and (right != old_right or elided or label):
        return False
    if after in kept:
        kept[after] = respell(kept[after], right)
        if any(words[index].turn for index in run.span):
            kept[after] = replace(kept[after], turn=True)
        if label and not words[after].turn:
            kept[after] = replace(kept[after], label=label)
    if before in kept and elided:
        curly = any("’" in word.text for word in words[max(before - 40, 0) : before + 40])
        fused = respell(kept[before], (left.replace("'", "’") if curly else left) + right)
        kept[before] = replace(fused, end=kept.pop(after).end)
    elif before in kept:
        kept[before] = respell(kept[before], left)
    return True


def apply_edits(
    words: Sequence[Word],
    span: range,
    shortenings: Sequence[Shortening],
    language: Language,
    careful: bool = True,
) -> dict[int, Word] | None:
    """Make shortenings that are in order and do not overlap, and return the span's words by index.

    None where a word outside the span would have to change or, if careful, where a join is uncertain.
    """
    kept = {index: words[index] for index in span}
    for shortening in shortenings:
        first, *others = range(shortening.start, shortening.stop)
        for index in others:
            del kept[index]
        if shortening.text:
            kept[first] = replace(respell(words[first], shortening.text), end=words[shortening.stop - 1].end)
        else:
            del kept[first]
    for run in _runs(words, (shortening for shortening in shortenings if not shortening.text)):
        if not _close_up(words, span, kept, run, language, careful):
            return None
    return kept
