"""Telling a text's language by its commonest words, which spares loading the detector's model."""

import re
from collections import Counter

# Each list has several words that its language's nearest kin lack, such as Galician or Afrikaans.
_COMMONEST = {
    "en": "the and to of a in is that it you for this with not are be",
    "fr": "le la les de des et est un une que pas pour dans du à ne",
    "de": "der die das und ist nicht ein eine zu den mit von ich sie auf es",
    "es": "el la los las y de que en un una es con por del no se",
    "it": "il la di che e è un una non per in con del le si da",
    "pt": "o a os de do da que e é não um uma em com para se",
    "nl": "de het een en van is niet dat ik te in op voor met zijn je",
}
_WORD = re.compile(r"[^\W\d_]+")
# The fewest words, and how many of the list may be missing. English has no such kin, so a short text will do.
_ENOUGH, _ENOUGH_FOR_ENGLISH = (200, 2), (60, 6)
_LEAST_SHARE = 0.17  # of the words. Half a text in another language leaves less.
_LAST_LATIN, _MOST_FOREIGN = "\u024f", 0.02


def obvious_language(text: str) -> str:
    """Name the one language whose commonest words fill a text, or nothing if there is any doubt."""
    words = Counter(_WORD.findall(text.lower()))
    foreign = sum(count for word, count in words.items() if max(word) > _LAST_LATIN)
    if foreign > words.total() * _MOST_FOREIGN:
        return ""
    found = []
    for code, common in _COMMONEST.items():
        counts = [words[word] for word in common.split()]
        fewest, most_missing = _ENOUGH_FOR_ENGLISH if code == "en" else _ENOUGH
        if (
            words.total() >= fewest
            and counts.count(0) <= most_missing
            and sum(counts) >= words.total() * _LEAST_SHARE
        ):
            found.append(code)
    return found[0] if len(found) == 1 else ""
