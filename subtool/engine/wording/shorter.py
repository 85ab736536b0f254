"""Shorter ways of writing the same thing: "do not" → "don't", "twenty-five per cent" → "25%"."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from text_to_num import alpha2digit

from subtool.core.cue import Word
from subtool.core.language import Language
from subtool.core.words import bare
from subtool.engine.breaks.rules import is_number
from subtool.engine.wording.mend import Remedy, capitalise, closing_marks, opening_marks

COST = 0.15
_SAME_BREATH = 700  # ms
_INITIAL = re.compile(r"[A-Z][,.?]?")
_ONE_NUMBER = re.compile(r"\d+([.,]\d+)?")


def _text(words: Sequence[Word], index: int) -> str:
    return words[index].text if 0 <= index < len(words) else ""


def _unbroken(words: Sequence[Word], start: int, stop: int) -> bool:
    """No punctuation or change of speaker inside the run."""
    pairs = zip(words[start : stop - 1], words[start + 1 : stop], strict=False)
    return all(
        left.text[-1].isalnum() and right.text[0].isalnum() and not right.turn for left, right in pairs
    )


def _remedy(words: Sequence[Word], start: int, stop: int, text: str) -> Remedy:
    opening = opening_marks(words[start].text)
    if words[start].text[len(opening)].isupper():
        text = capitalise(text)
    return Remedy(start, stop, COST, opening + text + closing_marks(words[stop - 1].text))


def _phrases(words: Sequence[Word], span: range, language: Language) -> Iterator[Remedy]:
    said = [bare(words[index].text) for index in span]
    for rewrite in language.shorter:
        phrase = rewrite.words.split()
        for at in (
            at for at, word in enumerate(said) if word == phrase[0] and said[at : at + len(phrase)] == phrase
        ):
            start, stop = span[at], span[at] + len(phrase)
            after = "" if closing_marks(words[stop - 1].text) else _text(words, stop)
            stressed = any(word.text[1:] != word.text[1:].lower() for word in words[start:stop])
            fits = re.match(rewrite.before, _text(words, start - 1).lower()) and re.match(
                rewrite.after, after
            )
            if fits and not stressed and _unbroken(words, start, stop) and (after or not rewrite.after):
                yield _remedy(words, start, stop, rewrite.becomes)


def _figures(said: list[str], before: str, language: Language) -> str | None:
    """Number words in figures, if they can only be one number."""
    rules = language.numerals
    if before == rules["range_opener"] and set(said) & language.coordinators:
        return None
    figures = alpha2digit(" ".join(said), language.code, threshold=0)
    year = rules.get("year" if before in rules.get("year_after", "").split() else "sure_year")
    if year and re.fullmatch(year, figures):
        return figures.replace(" ", "")
    if not _ONE_NUMBER.fullmatch(figures):
        return None
    return (
        f"{int(figures):,}".replace(",", rules["thousands"])
        if figures.isdigit() and len(figures) > 4
        else figures
    )


def _is_partial(words: Sequence[Word], start: int, stop: int, language: Language) -> bool:
    """Whether a number's value depends on its neighbours: "two or three hundred", "point oh five"."""
    sides = ((start - 1, start - 2), (stop, stop + 1))
    ranged = any(
        bare(_text(words, link)) in language.range_links and is_number(_text(words, other), language)
        for link, other in sides
    )
    percent = re.fullmatch(
        language.numerals["percent"], " ".join(bare(word.text) for word in words[stop : stop + 2])
    )
    return (ranged and not percent) or bare(_text(words, start - 1)) in language.numerals["not_after"].split()


def _numerals(words: Sequence[Word], span: range, language: Language) -> Iterator[Remedy]:
    rules = language.numerals
    scales, links = rules["scales"].split(), rules["links"].split()

    def spelt(index: int) -> bool:
        text = _text(words, index)
        parts = bare(text).split("-")
        return (
            index in span
            and parts[0] in language.numbers
            and set(parts) <= language.numbers | set(links)
            and text[1:].islower()
        )

    def continues(index: int) -> bool:
        linked = bare(_text(words, index)) in links and (
            spelt(index + 1) or bare(_text(words, index + 1)) in links or index + 1 == span.stop
        )
        return index in span and (spelt(index) or linked) and _unbroken(words, index - 1, index + 1)

    stop = span.start
    while (
        start := next(
            (index for index in range(stop, span.stop) if is_number(words[index].text, language)), None
        )
    ) is not None:
        stop = start + 1
        while continues(stop):
            stop += 1
        said = [bare(word.text) for word in words[start:stop]]
        if said[0] in rules.get("one_before", "").split():
            # "A hundred" is 100; "a few hundred" and "the hundred" are left alone.
            if start == span.start or bare(words[start - 1].text) != rules["one"]:
                continue
            start, said = start - 1, ["one", *said]
        elif not spelt(start) and not (len(said) == 1 and said[0][:1].isdigit()):
            continue
        if _is_partial(words, start, stop, language) or (len(said) == 1 and said[0] in language.units):
            continue
        scale = said.pop() if len(said) > 1 and said[-1] in scales else ""
        open_ended = not closing_marks(words[stop - 1].text)
        if not scale and open_ended and re.fullmatch(rules["not_before"], bare(_text(words, stop))):
            continue
        if said[0] in scales or (
            start > span.start and bare(words[start - 1].text) in set(links) - language.coordinators
        ):
            continue
        figures = said[0] if said[0][0].isdigit() else _figures(said, bare(_text(words, start - 1)), language)
        if figures and stop in span and bare(words[stop].text) == rules.get("currency") and open_ended:
            yield _remedy(words, start, stop + 1, f"{rules['currency_sign']}{figures} {scale}".strip())
        for end in (stop + 1, stop + 2) if figures and open_ended and not scale else ():
            unit = " ".join(bare(word.text) for word in words[stop:end])
            if end <= span.stop and re.fullmatch(rules["percent"], unit) and _unbroken(words, start, end):
                if bare(_text(words, end)) not in language.units | language.numbers or closing_marks(
                    words[end - 1].text
                ):
                    yield _remedy(words, start, end, f"{figures}{rules['percent_sign']}")
                break
        else:
            # Guides spell out single figures, and a capital may be a name's: "Formula Three Thousand".
            if (
                figures
                and not said[0][0].isdigit()
                and (scale or len(figures) > 1)
                and (words[start].text.islower() or start == span.start)
            ):
                yield _remedy(words, start, stop - bool(scale), figures)


def _initials(words: Sequence[Word], span: range) -> Iterator[Remedy]:
    """Three or more capitals said one by one: "B B C"."""
    for spelt, indices in groupby(span, lambda index: bool(_INITIAL.fullmatch(words[index].text))):
        run = list(indices)
        if spelt and len(run) > 2 and _unbroken(words, run[0], run[-1] + 1):
            yield Remedy(run[0], run[-1] + 1, COST, "".join(words[index].text for index in run))


def _acknowledgement(words: Sequence[Word], span: range, language: Language) -> Iterator[Remedy]:
    """An "Okay." that answers nothing and only opens what the same speaker goes on to say."""
    said = " ".join(bare(words[index].text) for index in span)
    if said not in language.acknowledgements or span.stop == len(words):
        return
    last, following = words[span.stop - 1 : span.stop + 1]
    goes_on = not following.turn and following.start - last.end < _SAME_BREATH
    if goes_on and last.text.endswith(".") and "?" not in _text(words, span.start - 1):
        yield Remedy(span.start, span.stop, 3 * COST)


def shorter_forms(words: Sequence[Word], sentence: range, language: Language) -> list[Remedy]:
    numerals = _numerals(words, sentence, language) if language.numerals else ()
    return [
        *_phrases(words, sentence, language),
        *numerals,
        *_initials(words, sentence),
        *_acknowledgement(words, sentence, language),
    ]
