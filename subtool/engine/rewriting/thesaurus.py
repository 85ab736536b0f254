"""The thesaurus: plain phrases that can often be put shorter or left out. The proofreader says where."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.text.words import bare
from subtool.engine.rewriting.substitutions import ARROW, listed_rewordings, plain_substitution
from subtool.engine.wording.apply_edits import Shortening
from subtool.files import read_text

_LONGEST_PHRASE = 7  # words


@cache
def entries(language: str) -> dict[str, list[str]]:
    """Read each phrase of a language's thesaurus with its shorter forms, of which "" leaves it out."""
    path = Path(str(files("subtool.resources") / "thesauri" / f"{language}.txt"))
    found: dict[str, list[str]] = {}
    for line in read_text(path).splitlines() if path.is_file() else ():
        if line and not line.startswith("#"):
            said, _, shown = line.partition(ARROW.strip())
            found.setdefault(said.strip().casefold(), []).append(shown.strip())
    return found


def _phrases(words: Sequence[Word]) -> Iterator[tuple[range, str]]:
    """Yield every short run of words that has no mark inside it."""
    said = [bare(word.text) for word in words]
    for start in range(len(words)):
        for stop in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            yield range(start, stop), " ".join(said[start:stop])
            if not words[stop - 1].text[-1].isalnum():
                break


def thesaurus_edits(words: Sequence[Word], language: Language) -> Iterator[Shortening]:
    """Yield what the thesaurus has for one sentence. The edits may overlap."""
    known, pairs = entries(language.code), set()
    for span, phrase in _phrases(words):
        if "" in known.get(phrase, ()):
            yield Shortening(span.start, span.stop, reworded=True)
        # An elided word may come before: "d'|utiliser".
        for said in (phrase, phrase.partition("'")[2]):
            pairs |= {(said, shown) for shown in known.get(said, ()) if shown}
    yield from listed_rewordings(words, [plain_substitution(*pair) for pair in sorted(pairs)], language)
