"""Spaces, capitals and marks as a language and a guide have them. Each rule mends one word's text."""

import re
from collections.abc import Sequence
from decimal import Decimal

import regex

from subtool.core.model.cue import Word
from subtool.core.model.guide import Guide
from subtool.core.model.language import Language
from subtool.core.text.sentence_ends import is_abbreviation
from subtool.core.text.spelling import ELLIPSIS, capitalise
from subtool.core.text.word_kinds import find_terms
from subtool.core.text.words import bare

_NO_BREAK = "\xa0"
_ADDRESS = re.compile(r"://|www\.|@|\w\.(?:com|org|net|fr|io|gov|edu)\b|[/\\=_<>{}]")
_RUN_TOGETHER = regex.compile(
    r"(?<=\p{Ll}\p{Ll}\s?[,;]|\p{Lu}\p{Ll},)(?=\p{L})"
    r"|(?<=\p{Ll}\s?[?!])(?=\p{Lu})"
    r"|(?<=^[^.]*\p{Ll}{2}\.)(?=\p{Lu}[\p{Ll}'’]*\W*$)"  # not "java.util.Map"
)
_STRAY_SPACE = re.compile(r"(?<=\w) +(?=[,.]$)")
_PLAIN_WORD = regex.compile(r"[^\w(\[]*\p{L}[\p{L}'’-]*[^\w)\]]*")  # no sound label, and no "s[0]"
_ROUND_SUM = re.compile(r"(?<![\w,.:/-])[1-9]\d{0,2}(?:,\d{3})?(?:,000){2,3}(?![,.]?\w)")
_SHORT_FORM = regex.compile(r"\W*(?:\p{L}{1,2}\.|\d+\.|\S*\.\S+\.)")
_YEAR = regex.compile(r"(?:19|20)\d\d(?<!00)")  # "en 2002 euros et francs se côtoient"
_LONGEST_TERM = 8  # words


def with_missing_spaces(text: str) -> str:
    """Put a space after each mark that runs into the next word: "Yes,please"."""
    return text if text.isalnum() or _ADDRESS.search(text) else _RUN_TOGETHER.sub(" ", text)


def without_stray_space(text: str) -> str:
    """Close up a comma or a full stop that was typed after a space."""
    return _STRAY_SPACE.sub("", text)


def with_spaced_marks(text: str, language: Language) -> str:
    """Put in the no-break spaces that French sets before ? ! : ; % and inside « »."""
    marks = language.spaced_marks
    if not marks or text.isalnum() or _ADDRESS.search(text):
        return text
    closing = regex.escape(marks.replace("«", ""))
    # Not inside "10:30", between "?!", nor in "(!)".
    text = regex.sub(rf"(?<=[^\s?!(\[])(?=[{closing}](?![\w/]))", _NO_BREAK, text)
    return regex.sub(r"(?<=«)(?=\S)", _NO_BREAK, text) if "«" in marks else text


def with_ellipsis(text: str, guide: Guide) -> str:
    """Use the guide's own ellipsis, if it has one."""
    return ELLIPSIS.sub(guide.ellipsis, text) if guide.ellipsis else text


def _ends_sentence(text: str, language: Language) -> bool:
    """Whether only a new sentence can follow. Not so after "etc.", "Well...", "Ah !" or a quoted question."""
    if (unquoted := text.rstrip('"”» \xa0')).endswith("."):
        text = unquoted
        short_form = _SHORT_FORM.fullmatch(text) and bare(text) not in language.short_words
        ends_in_figures = text[-2:-1].isdigit() and not language.capitalised_nouns
        return (
            not text.endswith("..")
            and not is_abbreviation(text, language)
            and (ends_in_figures or not short_form)
        )
    if text.endswith("!"):
        return "!" not in language.spaced_marks and text[:1].islower()
    return text.endswith("?")


def with_capital(words: Sequence[Word], index: int, language: Language) -> str:
    """Return a word's text, with a capital if it opens a sentence or always has one."""
    text = words[index].text
    said, before = bare(text), words[index - 1].text if index else ""
    if said in language.always_capitalised:
        wanted = not text.endswith(".") and before not in language.no_line_end  # not "the value of i"
    else:
        wanted = _ends_sentence(before, language) and (len(said) > 1 or said in language.no_line_end)
    if not (wanted and text.islower() and language.abbreviations and _PLAIN_WORD.fullmatch(text)):
        return text
    is_speech_tag = before.endswith("?") and re.fullmatch(language.speech_tags, said)  # "Où ? dit-il."
    return text if is_speech_tag else capitalise(text)


def with_scale_word(text: str, language: Language) -> str:
    """Write a round sum as it is said: "€80,000,000" is "€80 million"."""
    found = _ROUND_SUM.search(text)
    if not found or not language.numerals:
        return text
    millions = Decimal(found[0].replace(",", "")).scaleb(-6)
    for thousands, scale in enumerate(language.numerals.rising_scales):
        if (count := millions.scaleb(-3 * thousands).normalize()) < 1000:
            return f"{text[: found.start()]}{count:f} {scale}{text[found.end() :]}"
    return text


def with_currency_sign(words: Sequence[Word], index: int, language: Language) -> str:
    """Return a word's text, as a sign if it names a currency after figures: "9 000 euros" is "9 000 €"."""
    text = words[index].text
    figures = words[index - 1].text if index and not words[index].turn else ""
    sign = language.signs_after_figures.get(bare(text)) if figures[-1:].isdigit() else None
    if not sign or _YEAR.fullmatch(figures):
        return text
    start = max(index - _LONGEST_TERM, 0)
    terms = find_terms(words[start : index + _LONGEST_TERM], language)
    return text if any(index - start in term for term in terms) else text.replace(bare(text), sign)


def with_usual_signs(text: str, language: Language) -> str:
    """Write what follows figures in the language's way: "2ème" is "2e"."""
    if not any(map(str.isdigit, text)):
        return text
    for pattern, usual in language.after_figures.items():
        text = re.sub(rf"(?<=\d){pattern}", usual, text)
    return text
