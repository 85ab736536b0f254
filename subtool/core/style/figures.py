"""Writing numbers: in words or in figures as the guide says, and both ends of a range alike."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from subtool.core.model.guide import Guide
from subtool.core.style.amounts import Amount, find_amounts
from subtool.core.style.number_words import NumberWords
from subtool.core.style.reading import Reading, Restyling

_SAME_ORDER = 10  # the ends of a range share a currency if neither is this many times the other
_LISTED = 3  # "five, six percent": a comma links a number to one of up to this many times its size
_GROUPED_FROM = 10_000
_LAST_RANK = 999_999  # "the billionth" is clearer in words
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
# For each of a guide's `time_style`s: what parts hours from minutes, and the two halves of the day.
_TIME_STYLES = {
    "9:30 a.m.": (":", " {}.m."),
    "9:30 am": (":", " {}m"),
    "9:30am": (":", "{}m"),
    "9.30am": (".", "{}m"),
}


@dataclass(frozen=True)
class Figures:
    """The numbers of one text, under one guide."""

    text: Reading
    guide: Guide
    lexicon: NumberWords

    def restylings(self, taken: Container[int]) -> Iterator[Restyling]:
        """Say how to write each number that is not yet as the guide has it."""
        amounts = [one for one in find_amounts(self.text, self.lexicon, taken) if not self._stays(one)]
        series: list[Amount] = []
        for amount in amounts:
            if series and not self._are_linked(series[-1], amount):
                yield from self._series(series)
                series = []
            series.append(amount)
        yield from self._series(series)

    def _is_in(self, places: tuple[str, ...], amount: Amount) -> bool:
        return self.text.is_in(places, amount.start, amount.stop)

    def _is_in_a_name(self, amount: Amount) -> bool:
        """Whether it has capitals that no sentence's start explains: "Formula One"."""
        text, number = self.text, amount.number
        capitals = [at for at in range(number.start, number.stop) if not text.core(at).islower()]
        if not capitals or (capitals == [number.start] and text.opens_sentence(number.start)):
            return False
        is_no_name = len(capitals) == 1 and (number.kind in ("year", "time") or amount.has_unit)
        return not is_no_name

    def _is_broken_off(self, amount: Amount) -> bool:
        return self.text.words[amount.number.stop - 1].text.rstrip(",").endswith("-")

    def _is_a_round_guess(self, amount: Amount) -> bool:
        """Whether it is like "those hundred", "a few hundred" or "the eighties"."""
        rules = self.lexicon.rules
        first = self.text.said(amount.number.start).split("-")[0]
        if first in rules.scales or first in rules.decades:
            return True
        if first not in rules.multipliers:
            return False
        stands_alone = bool(rules.indefinite) and amount.stop - amount.start == 1
        return stands_alone or self._is_in(rules.vague, amount)

    def _is_in_a_fraction(self, amount: Amount) -> bool:
        number, rules = amount.number, self.lexicon.rules
        if number.kind == "ordinal" and (number.whole > _LAST_RANK or self._is_in(rules.fractions, amount)):
            return True
        return self._is_in(rules.numerators, amount)

    def _is_in_an_idiom(self, amount: Amount) -> bool:
        around = range(max(amount.number.start - 3, 0), amount.number.start + 1)
        idioms = self.lexicon.rules.idioms
        return any(self.text.phrase_stop(at, idiom) >= amount.stop for idiom in idioms for at in around)

    def _stays(self, amount: Amount) -> bool:
        """Whether a number in words stays in words, whatever the guide says."""
        reasons = (
            self._is_in_a_name,
            self._is_broken_off,
            self._is_a_round_guess,
            self._is_in_a_fraction,
            self._is_in_an_idiom,
        )
        return not amount.number.figures and any(holds(amount) for holds in reasons)

    def _are_linked(self, left: Amount, right: Amount) -> bool:
        """Whether two numbers are the ends of a range, or neighbours in a list."""
        text, rules, first, second = self.text, self.lexicon.rules, left.number, right.number
        if "unsure" in (first.kind, second.kind) or first.kind != second.kind or first.kind == "year":
            return False
        if left.stop == right.start:
            return self._are_listed(left, right)
        link = text.following(left.stop)
        if left.stop + 1 != right.start or not text.following(right.start):
            return False
        if first.whole == 1 and not (left.has_unit or first.figures) and self._is_in(rules.pronouns, left):
            return False
        if text.said(right.start) in rules.articles and right.stop == right.start + 1:
            return False  # "60 % sur une semaine"
        if link == rules.conjunction:
            shares_unit = (right.has_unit or second.scale) and first.whole > 1
            return bool(shares_unit) or text.preceding(left.start) == rules.range_opener
        return link in self.lexicon.language.range_links

    def _are_listed(self, left: Amount, right: Amount) -> bool:
        """Whether a comma links two guesses at one number: "five, six percent", "two, three hundred"."""
        first, second = left.number, right.number
        if self.text.marks_before(right.start) != "," or left.has_unit or first.scale:
            return False
        if self._shares_multiplier(left, right):
            return second.whole // second.multiplier <= _LISTED * first.whole
        numbers_a_point = self.text.core(left.start)[0].isupper()  # "Two, four percent is too little."
        return first.whole < second.whole <= _LISTED * first.whole and not numbers_a_point

    def _shares_multiplier(self, left: Amount, right: Amount) -> bool:
        """Whether a range may start at 2 or at 200, as "two to three hundred" may."""
        first, second = left.number, right.number
        lead = second.whole // second.multiplier
        stands_alone = left.has_unit or first.scale or self.text.said(left.stop) in self.lexicon.rules.ratios
        return second.multiplier > 1 and first.whole < lead and not stands_alone

    def _needs_figures(self, amount: Amount) -> bool:
        number, rules = amount.number, self.lexicon.rules
        if number.kind == "ordinal":
            return number.whole > self.guide.words_up_to or self._is_in(rules.dates + rules.roman, amount)
        if number.kind != "count" or number.decimals or amount.has_unit:
            return True
        if self.text.said(number.start) in rules.articles and number.whole == 1:
            return False
        if number.figures and not number.figures.isdigit():
            return True
        return (
            bool(number.scale) or number.whole > self.guide.words_up_to or self._is_in(rules.labels, amount)
        )

    def _opens_in_words(self, amount: Amount) -> bool:
        """Whether it opens a sentence, under a guide that spells such numbers out."""
        number = amount.number
        plain = number.kind in ("count", "ordinal") and not (number.decimals or amount.currency)
        return self.guide.opening_number_in_words and plain and self.text.core(amount.start)[0].isupper()

    def _series(self, series: Sequence[Amount]) -> Iterator[Restyling]:
        if not series or self._opens_in_words(series[0]):
            return
        if series[0].number.kind == "unsure" or any(
            self._shares_multiplier(*pair) for pair in pairwise(series)
        ):
            yield from (Restyling(one.start, one.stop) for one in series if self._is_large(one, series))
        elif any(map(self._needs_figures, series)):
            yield from self._all_in_figures(self._with_shared_currency(series))
        elif self._is_counting(series):
            yield from (self._in_words(amount) for amount in series if amount.number.figures)
        elif any(amount.number.figures for amount in series):
            yield from self._all_in_figures(series)

    def _all_in_figures(self, series: Sequence[Amount]) -> Iterator[Restyling]:
        for one in series:
            if self._lacks_grouping(one):
                yield self._in_figures(replace(one, number=replace(one.number, figures="")))
            elif one.has_unit or not one.number.figures:
                yield self._in_figures(one)

    def _lacks_grouping(self, amount: Amount) -> bool:
        """Whether it is a long round count in bare figures: "80000 homes". A postcode counts nothing."""
        number = amount.number
        is_long_and_round = number.whole >= _GROUPED_FROM and number.whole % 100 == 0
        counts = amount.has_unit or self._is_in(self.lexicon.rules.counted, amount)
        return number.figures == str(number.whole) and is_long_and_round and counts

    def _is_large(self, amount: Amount, series: Sequence[Amount]) -> bool:
        """Whether the doubt matters: "two three" and "one one" are in words however they are read."""
        parts = [part for at in range(amount.start, amount.stop) for part in self.text.said(at).split("-")]
        values = [self.lexicon.integer([part]) or 0 for part in parts]
        decimal = self.lexicon.rules.point in parts[1:]
        return len(series) > 1 or decimal or max(values) > self.guide.words_up_to or len(parts) > 2

    def _with_shared_currency(self, series: Sequence[Amount]) -> Sequence[Amount]:
        """Give both ends the sign, since it comes before its number: "$10 to $20"."""
        if len(series) != 2 or series[0].stop == series[1].start:
            return series
        left, right = series
        signs = {sign: word for word, sign in self.lexicon.rules.currencies.items()}
        currency = right.currency or signs.get(right.number.figures[:1], "")
        low, high = sorted((left.number.whole, right.number.whole))
        is_bare = not left.has_unit and (left.number.figures or "0").replace(".", "").isdigit()
        alike = high < _SAME_ORDER * max(low, 1) and left.number.scale in ("", right.number.scale)
        counts_other_things = self._is_in(self.lexicon.rules.labels + self.lexicon.rules.bare_years, left)
        if currency and is_bare and alike and self.guide.currency_signs and not counts_other_things:
            return replace(left, currency=currency), right
        return series

    def _is_counting(self, series: Sequence[Amount]) -> bool:
        """Whether small figures count things, as in "3 reasons", rather than name one, as in "Apollo 8"."""
        text, rules, start, stop = self.text, self.lexicon.rules, series[0].start, series[-1].stop
        language, before = self.lexicon.language, text.preceding(start)
        openers = language.no_line_end | language.clause_openers
        in_name = before and text.core(start - 1)[0].isupper() and before not in openers
        spellable = all(
            (one.number.whole > 1 or (one.number.whole == 1 and rules.one))
            and not one.number.figures.startswith("0")
            for one in series
        )
        unmarked = not text.words[start].text.startswith(("-", "−", "+", "#", ".", ","))
        is_plain = spellable and unmarked and not in_name
        return (
            is_plain and text.is_in(rules.counted, start, stop) and not text.is_in(rules.names, start, stop)
        )

    def _in_words(self, amount: Amount) -> Restyling:
        from num2words import num2words  # slow to load, and seldom needed

        word = num2words(amount.number.whole, lang=self.lexicon.language.code)
        opens = self.text.opens_sentence(amount.start) and self.text.marks_before(amount.start) not in (
            "(",
            ":",
        )
        return self.text.written(amount.start, amount.stop, word.capitalize() if opens else word)

    def _digits(self, amount: Amount) -> str:
        number, rules = amount.number, self.lexicon.rules
        if number.figures:
            return number.figures
        if number.kind == "time":
            if rules.hours:
                return f"{number.whole}{rules.hour_mark}{number.decimals}"
            return f"{number.whole}{_TIME_STYLES[self.guide.time_style][0]}{number.decimals}".rstrip(":.")
        if number.kind == "ordinal" and 1 < number.whole < 40 and self._is_in(rules.roman, amount):
            return "X" * (number.whole // 10) + _ROMAN_UNITS[number.whole % 10]
        is_grouped = number.kind == "count" and not self._is_in(rules.codes_only, amount)
        whole = f"{number.whole:,}".replace(",", rules.thousands) if is_grouped else str(number.whole)
        return whole + rules.decimal_mark + number.decimals if number.decimals else whole

    def _in_figures(self, amount: Amount) -> Restyling:
        number, rules, guide = amount.number, self.lexicon.rules, self.guide
        written = f"{self._digits(amount)}{number.ending} {number.scale}".rstrip()
        if amount.percent:
            written += rules.percent_sign if guide.percent_sign else f" {amount.percent}"
        if amount.currency and guide.currency_signs:
            written = rules.currencies[amount.currency] + written
        elif amount.currency:
            written += f" {amount.currency}"
        if amount.day_half:
            written += _TIME_STYLES[guide.time_style][1].format(amount.day_half)
        return self.text.written(amount.start, amount.stop, f"{amount.article} {written}".lstrip())
