"""Writing a raw transcript out as sentences."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import regex

from subtool.core.model.cue import Word
from subtool.core.model.guide import Guide
from subtool.core.model.language import Language
from subtool.core.progress import Progress
from subtool.core.style.house import HouseStyle
from subtool.core.text.sentence_ends import is_abbreviation
from subtool.core.text.spelling import capitalise, respell
from subtool.core.text.words import has_final_mark
from subtool.engine.ml.chunks import even_parts
from subtool.engine.ml.store import ModelStore
from subtool.engine.pauses import pauses

_FEWEST_WORDS = 40  # fewer may be one long sentence, a title or a line of a song
_LONGEST_ACRONYM = 6
_LONGEST_OPENING = 8  # words
_WINDOW, _CONTEXT = 44, 12
# What a second of pause adds to the score of no mark, a comma, a full stop and a question mark.
_PAUSE = (0.0, 1.6, 3.6, 3.6)
_NO_PAUSE = (0.0, 0.25, 1.2, 1.2)  # and what lacking one takes off
# The harm of writing each mark (a column) where another belongs (a row). A false full stop is the worst.
_HARM = (
    (0.0, 1.0, 2.5, 2.5),
    (0.8, 0.0, 0.7, 1.0),
    (2.0, 0.9, 0.0, 1.0),
    (2.0, 1.2, 0.8, 0.0),
)
_ELIDED = regex.compile(r"\p{Ll}{1,6}['’](?=\p{L}{3})")


def _is_raw(words: Sequence[Word], language: Language) -> bool:
    marked = sum(
        word.text[-1] == "," or (has_final_mark(word.text) and not is_abbreviation(word.text, language))
        for word in words
    )
    return bool(language.question_mark) and len(words) >= _FEWEST_WORDS and marked * 100 < len(words)


def _named(text: str, language: Language) -> str:
    """With a name's capital, which in French comes after an elided article: "l'Europe"."""
    elides = any(join.becomes.endswith("'") for join in language.joins)
    elided = _ELIDED.match(text) if elides else None
    return text[: elided.end()] + capitalise(text[elided.end() :]) if elided else capitalise(text)


def _may_be_an_acronym(text: str, language: Language) -> bool:
    """The model also gives capitals to ordinary words, such as "MAIS" and "CAMPAGNE"."""
    if text.upper() in language.spelling.acronyms:
        return True
    is_everyday = text in language.no_line_end | language.no_comma_after | language.clause_openers
    return text in language.always_capitalised or (len(text) <= _LONGEST_ACRONYM and not is_everyday)


def _cased(text: str, case: int, language: Language) -> str:
    """Write a word in the case that the model gave it."""
    from subtool.engine.punctuation.network import CAPITAL, LOWER, UPPER

    singular = text.removesuffix("s").upper()
    is_plural_acronym = text.endswith("s") and len(singular) > 2 and singular in language.spelling.acronyms
    if case != LOWER and is_plural_acronym:
        return singular + "s"
    if case == UPPER and text.islower() and _may_be_an_acronym(text, language):
        return text.upper()
    return _named(text, language) if case == CAPITAL else text


def _with_openings_joined(marks: Sequence[int], words: Sequence[Word], language: Language) -> list[int]:
    """Put a comma, not a full stop, after a short opening phrase: "In 2022, we expect".

    The network marks each word alone, and may take the phrase for the end of the sentence before.
    """
    from subtool.engine.punctuation.network import MARKS

    joined, start = list(marks), 0
    for at, following in enumerate(words[1:]):
        if MARKS[marks[at]] == "." and at - start < _LONGEST_OPENING and not following.turn:
            first = start + 1 if words[start].text in language.coordinators else start
            if words[first].text in language.openers and not any(joined[start + 1 : at]):
                joined[at] = MARKS.index(",")
        if has_final_mark(MARKS[joined[at]]):
            start = at + 1
    return joined


def _labels(words: Sequence[Word], models: ModelStore, progress: Progress) -> tuple[list[int], list[int]]:
    """Each word's mark and case."""
    import torch

    from subtool.engine.punctuation.network import MARKS

    network = models.punctuation(progress)
    parts = list(even_parts(range(len(words)), _WINDOW))
    starts = [max(part.start - _CONTEXT, 0) for part in parts]
    texts = [
        [word.text.lower() for word in words[start : part.stop + _CONTEXT]]
        for start, part in zip(starts, parts, strict=True)
    ]
    marks, cases = torch.zeros(len(words), len(MARKS)), torch.zeros(len(words), dtype=torch.long)
    scored = network.over(
        texts, lambda some: zip(*network(some), strict=True), partial(progress, "Punctuating")
    )
    for index, (mark, case) in scored:
        part = parts[index]
        own = slice(part.start - starts[index], part.stop - starts[index])
        marks[part.start : part.stop], cases[part.start : part.stop] = mark[own], case[own].argmax(1)
    if any(silences := pauses(words)):
        marks[:-1] += torch.tensor(silences)[:, None] * torch.tensor(_PAUSE) - torch.tensor(_NO_PAUSE)
    # A turn ends in a full stop or a question mark. So does the text, whose last word has the index -1.
    marks[[index - 1 for index, word in enumerate(words) if word.turn or not index], :2] = -torch.inf
    return (marks.softmax(1) @ torch.tensor(_HARM)).argmin(1).tolist(), cases.tolist()


def _labels_of_speech(
    words: Sequence[Word], language: Language, models: ModelStore, progress: Progress
) -> tuple[list[int], list[int]]:
    """Each word's mark and case. A filled pause gets none, and counts as a pause between its neighbours."""
    fluent = [at for at, word in enumerate(words) if word.turn or word.text not in language.filled_pauses]
    marks, cases = [0] * len(words), [0] * len(words)
    read = [words[at] for at in fluent]
    own_marks, own_cases = _labels(read, models, progress)
    own_marks = _with_openings_joined(own_marks, read, language)
    for at, mark, case in zip(fluent, own_marks, own_cases, strict=True):
        marks[at], cases[at] = mark, case
    return marks, cases


def _are_one_number(left: Word, right: Word, language: Language) -> bool:
    scales = language.numerals.scales if language.numerals else ()
    has_scale = left.text[-1].isdigit() and right.text in scales
    return not right.turn and (has_scale or (left.unsure and right.unsure))


def _labels_outside_numbers(
    words: Sequence[Word], language: Language, models: ModelStore, progress: Progress
) -> tuple[list[int], list[int]]:
    """Each word's mark and case, with none inside a number or an acronym, whose value a comma would change.

    The model learnt from written text, so it is shown "2021" for "twenty twenty one", and no "um".
    """
    plain = [replace(word, text=word.text.lower(), unsure=False) for word in words]
    written = HouseStyle(Guide(""), language).restyle(plain)
    marks, cases = [0] * len(words), [0] * len(words)
    labels = zip(*_labels_of_speech(list(written.values()), language, models, progress), strict=True)
    for (start, stop), (mark, case) in zip(pairwise([*written, len(words)]), labels, strict=True):
        word = written[start]
        if word.text.lower() == plain[start].text and not word.unsure:
            cases[start] = case
        if stop == len(words) or not _are_one_number(word, written[stop], language):
            marks[stop - 1] = mark
    return marks, cases


def punctuated(
    words: Sequence[Word], language: Language, models: ModelStore, progress: Progress
) -> Sequence[Word]:
    """Give raw words marks and capitals, one for one. Punctuated text and existing capitals stay."""
    if not _is_raw(words, language):
        return words
    from subtool.engine.punctuation.network import MARKS

    shouted = sum(word.text.isupper() for word in words) * 2 > len(words)
    written, opens = [], True
    marks, cases = _labels_outside_numbers(words, language, models, progress)
    for word, mark, case in zip(words, marks, cases, strict=True):
        text = word.text.lower() if shouted else word.text
        text = _cased(text, case, language)
        takes_mark = text[-1].isalnum() or text[-1] in "%'"
        ending = MARKS[mark].replace("?", language.question_mark) if takes_mark else ""
        if opens:
            text = capitalise(text)
        written.append(respell(word, text + ending))
        opens = has_final_mark(ending) or (opens and text[-1] in ")]")
    return written
