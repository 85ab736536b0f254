"""Whether a piece of text can be somebody's name."""

import regex

from subtool.core.text.roles import ROLES
from subtool.formats.transcripts.typed.vocabulary import LEAD_INS, PARTICLES, SOUNDS, key

# Letters, figures and the marks of "Marsh, Anna", "Dr. O'Neil-Lee", "ANNA & BEN" and "jo@example.org".
NAME = r"[\p{L}][\w.,'’&/@#|·・\u200c \xa0-]{0,47}?"
# "(laughing)", "(V.O.)", "[off]"
MANNER = r"[(\[（][^()\[\]（）]{1,60}[)\]）]"
_NAME = regex.compile(NAME)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")
_LONGEST, _LONGEST_CASELESS, _LONGEST_UNSPACED = 5, 3, 10
_REPORTS_SPEECH = regex.compile(  # "he said:"
    r"[说說道问問答是]$|^قال|^אמר| (?:said|says|asked|asks|replied|wrote|writes|dit|sagte?|dijo|dice|disse)$"
)


def is_role(text: str) -> bool:
    """Whether it is what a speaker with no name is called: "Speaker 2", "Speaker B", "Narrator"."""
    return key(regex.sub(r" \p{Lu}$", "", text)) in ROLES


def is_caseless(text: str) -> bool:
    """Whether it has no letter that could be a capital."""
    return text.lower() == text.upper()


def _is_no_name(text: str) -> bool:
    """Whether it is a word that commonly leads into speech, or a sound."""
    bare = key(text)
    return bare in LEAD_INS or bare in SOUNDS


def _is_caseless_name(text: str) -> bool:
    if _REPORTS_SPEECH.search(text):
        return False
    if _UNSPACED.search(text):
        return len(text) <= _LONGEST_UNSPACED
    return len(text.split()) <= _LONGEST_CASELESS


def _is_capitalised_name(words: list[str]) -> bool:
    if len(words) > _LONGEST or words[0].islower() or words[-1].islower():
        return False
    return all(word in PARTICLES for word in words if word.islower())


def is_name(text: str) -> bool:
    """Whether it is written as a name is, and is no word that commonly leads into speech."""
    if not _NAME.fullmatch(text):
        return False
    if is_role(text):
        return True
    words = text.split()
    if _is_no_name(text) or (len(words) > 1 and key(words[0]) in ("and", "but")):
        return False
    if is_caseless(text):
        return _is_caseless_name(text)
    return _is_capitalised_name(words)


def is_handle(text: str) -> bool:
    """Whether it can be what somebody typed as a name in a meeting: "anna", "jo's iPad"."""
    short = bool(_NAME.fullmatch(text)) and len(text.split()) <= _LONGEST_CASELESS
    return short and not is_caseless(text) and not _is_no_name(text) and not _REPORTS_SPEECH.search(text)


def plain_name(text: str) -> str:
    """Strip a label's name of the marks and spaces around it."""
    return " ".join(text.split()).strip(" ,:：-")
