"""Letters that were said one by one, joined: "e b i t d a", "q four", "m and a"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from subtool.core.model.language import Language
from subtool.core.style.number_words import NumberWords
from subtool.core.style.reading import Reading, Restyling

_ACRONYM = re.compile(r"(?=.*[A-Z].*[A-Z]|[A-Z]\d|\d+[A-Z])[A-Za-z\d&-]{2,12}")
_CONSONANTS = re.compile(r"[b-df-hj-np-tv-xz]{2}")
_LONGEST = 12  # words
_SHORTEST_ALONE = 3  # letters. Shorter acronyms are too often also words: "us", "it"


def _key(spelling: str) -> str:
    return re.sub(r"[^\w&]", "", spelling.lower())


class Letters:
    """The spelt letters of one text. Known spellings settle where an acronym starts and ends."""

    def __init__(self, text: Reading, language: Language, terms: Iterable[str]) -> None:
        self._text, self._language, self._rules = text, language, language.spelling
        self._lexicon = NumberWords(language, language.numerals) if language.numerals else None
        cores = map(text.core, range(len(text)))
        elsewhere = [core for core in cores if core.isupper() and _ACRONYM.fullmatch(core)]
        self._known = {_key(acronym): acronym for acronym in elsewhere if len(acronym) >= _SHORTEST_ALONE}
        self._common = {_key(acronym): acronym for acronym in self._rules.acronyms}
        self._known |= self._common
        self._known |= {_key(word): word for term in terms for word in term.split()}
        for run in self._runs():  # "K K R" in one place tells where it ends in "K K R I think"
            letters = "".join(map(text.said, run))
            if len(run) >= _SHORTEST_ALONE and self._rules.letter_words.isdisjoint(letters[0] + letters[-1]):
                self._known.setdefault(letters, letters.upper())

    def _is_letter(self, index: int) -> bool:
        said = self._text.said(index)
        return len(said) == 1 and "a" <= said <= "z"

    def _is_initial(self, index: int) -> bool:
        """Whether a letter after a full stop goes on a series, and is no "A" or "I" opening a sentence."""
        is_word = self._text.said(index) in self._rules.letter_words
        is_alike = self._text.core(index).isupper() == self._text.core(index - 1).isupper()
        return (
            self._is_letter(index) and is_alike and (self._text.words[index].text[1:2] == "." or not is_word)
        )

    def _run_stop(self, start: int) -> int:
        stop = start + 1
        while stop - start <= _LONGEST and self._text.following(stop) and self._is_letter(stop):
            stop += 1
        return stop

    def _runs(self) -> Iterator[range]:
        for start in filter(self._is_letter, range(len(self._text))):
            if not (self._text.preceding(start) and self._is_letter(start - 1)):
                yield range(start, self._run_stop(start))

    def _number_stop(self, start: int) -> tuple[int, int] | None:
        """The value and the end of a small number that is spelt out here."""
        lexicon, text = self._lexicon, self._text
        if not lexicon or not lexicon.is_cardinal(text.said(start).split("-")[0]):
            return None
        for stop in range(start + 4, start, -1):
            words = [text.said(start), *map(text.following, range(start + 1, stop))]
            value = lexicon.integer("-".join(words).split("-")) if all(words) else None
            if value is not None:
                return value, stop
        return None

    def _keys(self, start: int) -> Iterator[tuple[str, int]]:
        """What ever more of the words from here spell, and where each ends."""
        text, key, stop = self._text, "", start
        while stop - start < _LONGEST and (stop == start or text.following(stop)):
            said = text.said(stop)
            is_plural = re.fullmatch("[A-Z]s", text.core(stop))
            is_prefix = said in self._rules.prefixes or _CONSONANTS.fullmatch(said)
            if number := self._number_stop(stop):
                if key[-1:].isdigit():
                    return
                key, stop = key + str(number[0]), number[1]
            elif said in ("&", self._rules.ampersand) and key:
                key, stop = key + "&", stop + 1
            elif self._is_letter(stop) or (is_plural if key else is_prefix):
                key, stop = key + said, stop + 1
            else:
                return
            yield key, stop

    def _is_known(self, start: int) -> bool:
        return any(key in self._known and len(key) >= _SHORTEST_ALONE for key, _ in self._keys(start))

    def _listed(self, start: int) -> Restyling | None:
        """The longest known spelling that begins here and leaves no stray letters."""
        text, rules = self._text, self._rules
        for key, stop in reversed(list(self._keys(start))):
            plural = key.endswith("s") and key not in self._known and key[:-1] in self._known
            spelling = self._known[key[:-1]] + "s" if plural else self._known.get(key, "")
            goes_on = self._is_letter(stop) and text.following(stop) not in ("", *rules.letter_words)
            if not spelling or stop - start < 2 or key.isdigit() or (goes_on and not self._is_known(stop)):
                continue
            if key[-1].isdigit() and text.is_in(rules.not_codes, start, stop):
                continue
            if not text.is_in(rules.not_spelt.get(key, ()), start, stop):
                return text.written(start, stop, spelling)
        return None

    def _is_word(self, index: int, run: range) -> bool:
        """Whether a letter at the edge of a run is an ordinary word: "a G D P", "K K R I think"."""
        text, letter = self._text, self._text.said(index)
        if letter not in self._rules.letter_words:
            return False
        others = [
            text.core(at) for at in run if at != index and text.said(at) not in self._rules.letter_words
        ]
        if text.core(index).islower() and any(map(str.isupper, others)):
            return True
        side = self._rules.opening_words if index == run.start else self._rules.closing_words
        return text.is_in(side.get(letter, ()), index, index + 1)

    def _is_an_acronym(self, start: int, stop: int) -> bool:
        """Whether spelt letters are more than small words, a stutter or algebra."""
        text, letter_words = self._text, self._rules.letter_words
        letters = "".join(map(text.said, range(start, stop)))
        proper = set(letters) - letter_words
        if not proper or len(set(letters)) == 1:
            return False
        only_one = len(proper) == 1
        stutters_the_next_word = only_one and len(letters) > 2 and text.said(stop)[:1] in proper
        if stutters_the_next_word:
            return False
        if all(text.core(at).isupper() for at in range(start, stop)):
            return True
        too_little = only_one and (len(letters) < 3 or len(letter_words) > 2)
        return not too_little and not proper <= set("xyz")

    def _unlisted(self, start: int) -> Restyling | None:
        """Join two or more letters that are no words, no stutter and no algebra."""
        text, run = self._text, range(start, self._run_stop(start))
        if not self._is_letter(start) or not 2 <= len(run) <= _LONGEST or self._is_word(start, run):
            return None
        if text.said(start) in self._rules.letter_words and self._listed(start + 1):
            return None
        stop = run.stop - 1 if self._is_word(run.stop - 1, run) else run.stop
        if not self._is_an_acronym(start, stop):
            return None
        return text.written(start, stop, "".join(map(text.said, range(start, stop))).upper())

    def _dotted(self, start: int) -> Restyling | None:
        """Letters with a full stop each, as some recognisers write them. Not the initials of a name."""
        text, stop = self._text, start + 1
        while stop - start < _LONGEST and text.marks_before(stop) == "." and self._is_initial(stop):
            stop += 1
        letters, following = "".join(map(text.said, range(start, stop))), text.core(stop)
        if stop - start < 2 or not self._is_letter(start) or letters in ("am", "pm"):
            return None
        if letters not in self._known and not following.islower():
            return None
        whole = text.written(start, stop, self._known.get(letters, letters.upper()))
        opens = (
            following[:1].isupper()
            and following.lower() in self._language.clause_openers | self._language.no_line_end
        )
        ends_sentence = text.marks_before(stop) is None or (text.marks_before(stop) == "." and opens)
        has_own_stop = text.words[stop - 1].text[1:2] == "."
        if has_own_stop and not ends_sentence:
            return replace(whole, text=whole.text.replace(".", "", 1))
        return whole

    def _model(self, start: int) -> Restyling | None:
        """A letter or two and then a number, after an article: "the sf ninety"."""
        text, said = self._text, self._text.core(start)
        is_prefix = said in self._rules.prefixes or (
            _CONSONANTS.fullmatch(said) and said not in self._rules.not_prefixes
        )
        after_article = self._is_letter(start) and text.is_in(self._rules.models, start, start + 1)
        if not (is_prefix or after_article) or said.lower() in self._rules.letter_words or not said.islower():
            return None
        number = self._number_stop(start + 1) if text.following(start + 1) else None
        if not number or said in self._language.units or text.is_in(self._rules.not_codes, start, number[1]):
            return None
        if text.following(number[1]).split("-")[0] in self._language.numbers:
            return None
        return text.written(start, number[1], f"{said.upper()}{number[0]}")

    def _phrase(self, start: int) -> Restyling | None:
        """A set way of writing some words: "twenty four seven" is "24/7"."""
        text = self._text
        for phrase, spelling in self._rules.phrases.items():
            stop = text.phrase_stop(start, phrase) if phrase.startswith(text.said(start) or " ") else 0
            if stop and not self._touches_number(start, stop):
                return text.written(start, stop, spelling)
        return None

    def _touches_number(self, start: int, stop: int) -> bool:
        """Whether these words are part of a longer number, or of more letters."""
        around = (self._text.preceding(start), self._text.following(stop))
        letters = {word for word in around if len(word) == 1} - self._rules.letter_words
        return bool(letters) or any(word.split("-")[0] in self._language.numbers for word in around)

    def _whole(self, start: int) -> Restyling | None:
        """A common acronym that was written as a word, in lower case: "ebitda"."""
        core = self._text.core(start)
        stem = core if core in self._common else core.removesuffix("s")
        is_no_word = (
            len(stem) >= _SHORTEST_ALONE or stem[-1:].isdigit()
        ) and stem not in self._rules.also_words
        if stem in self._common and is_no_word:
            return self._text.written(start, start + 1, self._common[stem] + core[len(stem) :])
        return None

    def _may_begin(self, index: int) -> bool:
        """A quick test, which spares most words the rules."""
        said = self._text.said(index)
        is_listed = said in self._rules.prefixes or said in self._common or said[:-1] in self._common
        is_number = said.split("-")[0] in self._language.numbers
        return self._is_letter(index) or is_listed or is_number or bool(_CONSONANTS.fullmatch(said))

    def restylings(self) -> Iterator[Restyling]:
        """Say how to write each run of spelt letters, in order."""
        finders = (self._phrase, self._listed, self._unlisted, self._dotted, self._model, self._whole)
        stop = 0
        for start in filter(self._may_begin, range(len(self._text))):
            found = next(filter(None, (find(start) for find in finders)), None) if start >= stop else None
            in_number = self._text.preceding(start).split("-")[-1] in self._language.numbers
            if not found or (in_number and found.text[0].isdigit()):  # the "five g" of "twenty five g"
                continue
            stop = found.stop
            if not self._is_time(found):
                yield found

    def _is_time(self, found: Restyling) -> bool:
        """The "p m" of "five p m" belongs to its number."""
        text, numerals = self._text, self._language.numerals
        before = text.preceding(found.start).split("-")[-1]
        said = " ".join(map(text.said, range(found.start, found.stop)))
        after_number = before in self._language.numbers or before[-1:].isdigit()
        return bool(numerals and after_number and said in numerals.day_halves)
