"""What the generator would change in each sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from subtool.core.model.cue import Word
from subtool.core.model.document import Settings
from subtool.core.model.language import Language
from subtool.core.progress import Progress
from subtool.core.text.spelling import capitalise, respell
from subtool.core.text.words import has_final_mark, join_words, split_words
from subtool.engine.rewriting.config import Request, Target, without_breaks
from subtool.engine.rewriting.decoding import write
from subtool.engine.rewriting.edits import edited, find_edits
from subtool.engine.rewriting.network import Rewriter
from subtool.engine.rewriting.proofreading import Proposal
from subtool.engine.wording.apply_edits import Shortening

# The budgets that are asked for, as shares of what was said. Few edits of a short text are sure enough.
_RATIOS, _BOLD_RATIOS = (0.88,), (0.92, 0.78)
_FEWEST_WORDS, _MOST_WORDS = 3, 30  # the generator has seen few longer sentences
_CONTEXT = 12  # words
_LEAST_SAVING = 2  # characters


def _parts(words: Sequence[Word], span: range) -> Iterator[range]:
    """Part a long sentence near its middle, at a comma if it has one there."""
    if len(span) <= _MOST_WORDS:
        yield span
        return
    middle, reach = span[len(span) // 2], len(span) // 4
    gaps = range(middle - reach, middle + reach)
    gap = min(gaps, key=lambda gap: (words[gap - 1].text[-1].isalnum(), abs(gap - middle)))
    yield from _parts(words, range(span.start, gap))
    yield from _parts(words, range(gap, span.stop))


def _as_sentence(words: Sequence[Word], part: range) -> list[Word]:
    """Give part of a sentence the capital and the full stop that the generator expects."""
    first, *others, last = words[part.start : part.stop]
    ending = last.text if has_final_mark(last.text) else last.text.rstrip(" ,;:") + "."
    return [respell(first, capitalise(first.text)), *others, respell(last, ending)]


def _request(words: Sequence[Word], part: range, genre: str, settings: Settings) -> Request:
    before = join_words(words[max(part.start - _CONTEXT, 0) : part.start])
    return Request(join_words(_as_sentence(words, part)), genre, settings.style, before=before)


def _within(request: Request, ratio: float) -> Request:
    return replace(request, length=Target(ratio).length(request.text, 0))


def _ends_a_sentence(edit: Shortening, said: Sequence[Word]) -> bool:
    """Whether it makes two sentences of one. The breaks were scored for one, and would not suit two."""
    old = [word.text for word in said[edit.start : edit.stop]]
    return sum(map(has_final_mark, edit.text.split())) > sum(map(has_final_mark, old))


def _proposals(
    words: Sequence[Word], sentence: range, part: range, texts: Sequence[str], language: Language
) -> Iterator[Proposal]:
    """Yield each edit that any of the generator's texts makes to a part of a sentence."""
    said = _as_sentence(words, part)
    rewordings = (split_words(without_breaks(text), dialogue=False) for text in texts)
    edits = dict.fromkeys(edit for shown in rewordings if shown for edit in find_edits(said, shown))
    # Where the sentence goes on beyond what the generator read, it cannot know how to begin or end.
    begins = part.start == sentence.start and said[0] == words[part.start]
    ends = part.stop == sentence.stop and said[-1] == words[part.stop - 1]
    allowed = range(0 if begins else 1, len(part) if ends else len(part) - 1)
    for edit in (edit for edit in edits if not _ends_a_sentence(edit, said)):
        shown = edited(said, edit, language) if edit.start in allowed and edit.stop <= allowed.stop else []
        if shown and len(join_words(said)) - len(join_words(shown)) >= _LEAST_SAVING:
            yield Proposal(sentence, edit.moved(part.start - sentence.start))


def propose(
    generator: Rewriter,
    words: Sequence[Word],
    sentences: Sequence[range],
    settings: Settings,
    language: Language,
    progress: Progress,
    bold: bool = False,
) -> list[Proposal]:
    """Reword each sentence, at several budgets if `bold`, and take the texts apart into edits."""
    ratios = _BOLD_RATIOS if bold else _RATIOS
    genre = settings.genre.name if settings.genre.name in generator.config.genres else settings.genre.like
    parts = [(span, part) for span in sentences if len(span) >= _FEWEST_WORDS for part in _parts(words, span)]
    requests = [_request(words, part, genre, settings) for _, part in parts]
    asked = [_within(one, ratio) for one in requests for ratio in ratios]
    written = (best for (best,) in write(generator, asked, tick=partial(progress, "Rewording")))
    return [
        proposal
        for sentence, part in parts
        for proposal in _proposals(words, sentence, part, [next(written) for _ in ratios], language)
    ]
