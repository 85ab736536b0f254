"""Telling which language a text is in."""

from subtool.formats.rules import language_names

_SAMPLE = 4000
# A few words look like many languages, so the ones that we have rules for get this head start in log-probability.
_HEAD_START = 12


def detect_language(text: str) -> str:
    import py3langid

    known = language_names()
    ranking = py3langid.rank(text[:_SAMPLE].lower())
    return max(ranking, key=lambda entry: entry[1] + _HEAD_START * (entry[0] in known))[0]
