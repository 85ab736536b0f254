"""Tables of substitutions: the shipped phrasebooks, and the rewordings that a house has approved."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import regex

from subtool.core.errors import SubtoolError
from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.text.spelling import capitalise, opening_marks
from subtool.core.text.words import spaced_edges
from subtool.engine.wording.apply_edits import Shortening, agree
from subtool.files import read_text

ARROW = " → "
_PLAIN_ARROW = " ⇒ "
_PATIENCE = 2  # seconds for one pattern on one sentence, where a sound one takes microseconds
_NAME = regex.compile(r"\{[\p{Ll}_]+\}")
_FORMS = regex.compile(r"(?<!\(\?)<([^<>()]*\|[^<>()]*)>")
_VOWEL = regex.compile(r"[aeiouyhàâéèêîôœ]", regex.IGNORECASE)
_NEW_SENTENCE = regex.compile(r"(?<=\w{3}\. )\S+")
_CAPITALS = regex.compile(r"\p{Lu}{2}")


class Substitution(NamedTuple):
    said: regex.Pattern[str]
    shown: str
    forms: list[str]  # the choice in angle brackets, if there is one
    place: str  # its file and line
    is_plain: bool = False  # no use of it is known to change the meaning, so no proofreader reads it

    def replacement(self, found: regex.Match[str]) -> str:
        """Write what takes the place of a match, in the form that was said."""
        if not self.forms:
            return found.expand(self.shown)
        at = self.forms.index(found["form"].casefold())
        return found.expand(_FORMS.sub(lambda forms: forms[1].split("|")[at], self.shown))


def _substitution(said: str, shown: str, place: str) -> Substitution:
    choices = [forms.casefold().split("|") for forms in _FORMS.findall(said)]
    forms = choices[0] if choices else []
    if len(choices) > 1 or any(len(own.split("|")) != len(forms) for own in _FORMS.findall(shown)):
        raise regex.error("there must be one choice of forms on the left, and as many forms on the right")
    pattern = _FORMS.sub(lambda own: f"(?P<form>{'|'.join(map(regex.escape, own[1].split('|')))})", said)
    # Whole words only, but an elided one may come before: "qu'|il y a".
    whole = regex.compile(rf"(?<![\w-])(?:{pattern})(?![\w'-])", regex.IGNORECASE)
    if regex.search(rf"\\(?![0-{min(whole.groups, 9)}](?!\d))", shown):
        raise regex.error("a backslash must be followed by the number of a group")
    return Substitution(whole, shown, forms, place)


def read_table(path: Path) -> list[Substitution]:
    """Read a table's lines, which docs/rewriting.md describes."""
    names: dict[str, str] = {}
    table = []

    def spelt_out(text: str) -> str:
        return _NAME.sub(lambda found: names[found[0]], text)

    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip() or line.startswith("#"):
            continue
        said, arrow, shown = line.strip().replace(_PLAIN_ARROW, ARROW, 1).partition(ARROW)
        name, equals, meaning = said.partition(" = ")
        place = f"{path}, line {number}"
        try:
            if arrow:
                substitution = _substitution(spelt_out(said), spelt_out(shown), place)
                table.append(substitution._replace(is_plain=_PLAIN_ARROW in line))
            elif equals and _NAME.fullmatch(name):
                names[name] = spelt_out(meaning)
            else:
                raise SubtoolError(f"{place}: expected “what was said{ARROW}what may be shown”.")
        except (regex.error, KeyError) as error:
            raise SubtoolError(f"{place}: this is not a valid pattern ({error}).") from error
    return table


def plain_substitution(said: str, shown: str) -> Substitution:
    """Make a substitution of just these words."""
    return _substitution(regex.escape(said), shown, said)


def table_path(folder: Path, language: str) -> Path:
    """Find where a generator's folder keeps its table for a language."""
    return folder / "substitutions" / f"{language}.txt"


def _cased(found: regex.Match[str], shown: str, opens: bool) -> str:
    text = _NEW_SENTENCE.sub(lambda word: capitalise(word[0]), shown)
    return text[0].upper() + text[1:] if opens and found[0][0].isupper() else text


def _loses_capitals(said: str, shown: str) -> bool:
    """Whether capitals mark the words as a name or as stressed: "Python for Everybody", "we ARE going"."""
    return (said[0].isupper() and shown[0].islower()) or bool(_CAPITALS.search(said))


def _is_echoed(said: str, shown: str, text: str) -> bool:
    """Whether the words come twice in a sentence, an echo that anything but a contraction would spoil."""
    return "'" not in shown and len(regex.findall(rf"\b{regex.escape(said)}\b", text, regex.IGNORECASE)) > 1


def _joined(words: Sequence[Word], shortening: Shortening, language: Language) -> Shortening | None:
    """With the word before, where that must change too: "que nous avons" becomes "qu'on a"."""
    if not shortening.start or words[shortening.start].text[0] == shortening.text[0]:
        return shortening
    before = words[shortening.start - 1].text
    agreed = agree(before, shortening.text, language)
    if agreed is None or agreed == before:
        return shortening if agreed else None
    space = "" if agreed.endswith("'") else " "
    return replace(shortening, start=shortening.start - 1, text=agreed + space + shortening.text)


def _trimmed(words: Sequence[Word], shortening: Shortening) -> Shortening:
    """Leave out the words at either end that stay as they were, so that a line may break there."""
    start, stop, texts = shortening.start, shortening.stop, shortening.text.split(" ")
    while texts and stop - start > 1 and texts[-1] == words[stop - 1].text:
        stop, texts = stop - 1, texts[:-1]
    while texts and stop - start > 1 and texts[0] == words[start].text:
        start, texts = start + 1, texts[1:]
    return replace(shortening, start=start, stop=stop, text=" ".join(texts))


def _matches(substitution: Substitution, text: str) -> list[regex.Match[str]]:
    try:
        return list(substitution.said.finditer(text, timeout=_PATIENCE))
    except TimeoutError as error:
        raise SubtoolError(
            f"{substitution.place}: this pattern takes too long to match. Simplify it."
        ) from error


def listed_rewordings(
    words: Sequence[Word], table: Sequence[Substitution], language: Language
) -> Iterator[Shortening]:
    """Yield every shorter wording that the table has for some words of one sentence. They may overlap."""
    written = " ".join(word.text for word in words)
    text = written.replace("’", "'")
    starts = spaced_edges(words)
    for substitution in table:
        for found in _matches(substitution, text):
            start, stop = bisect_right(starts, found.start()) - 1, bisect_left(starts, found.end() + 1)
            head, tail = text[starts[start] : found.start()], text[found.end() : starts[stop] - 1]
            opens = not start and head == opening_marks(head)
            shown = _cased(found, substitution.replacement(found), opens)
            elision_breaks = head.endswith("'") and not _VOWEL.match(shown)
            if elision_breaks or len(shown) >= len(found[0]):
                continue
            if substitution.is_plain and (
                _loses_capitals(found[0], shown) or _is_echoed(found[0], shown, text)
            ):
                continue
            whole = head + shown + tail.removeprefix("." if shown.endswith(".") else "")
            if joined := _joined(words, Shortening(start, stop, text=whole, reworded=True), language):
                spelt = joined.text.replace("'", "’") if "’" in written else joined.text
                yield _trimmed(words, replace(joined, text=spelt))
