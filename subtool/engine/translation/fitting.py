"""Setting the words that fell to one cue: on its lines or, if they do not fit, in parts of its time."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise

from subtool.core.edits.by_hand import with_lines
from subtool.core.edits.reflowing import has_dashes
from subtool.core.edits.speakers import spoken_by
from subtool.core.edits.ties import translation_of
from subtool.core.model.cue import Cue, SpeakerLook, Word
from subtool.core.model.document import Settings
from subtool.core.model.guide import Guide
from subtool.core.model.language import Language
from subtool.core.model.spans import Span, Spans, tidy_spans
from subtool.core.text.looks import without_looks
from subtool.core.text.words import dash_end, join_lines
from subtool.core.timecode import on_frame
from subtool.engine.breaks.gaps import Gaps
from subtool.engine.search import costs
from subtool.engine.search.passage import Search
from subtool.engine.sound_labels import find_sound_labels
from subtool.engine.translation.sentences import has_own_dash

Lines = list[list[Word]]

_MOST_FAULTS = 2.0  # for one break: showing words in the wrong cue is worse than any


def gaps_after(gaps: Gaps, words: Sequence[int]) -> Gaps:
    """Keep the scores of some of a passage's words, with every gap worth trying."""
    line, caption, phrase, *faults = (
        [scores[at] for at in words]
        for scores in (gaps.line, gaps.caption, gaps.phrase, gaps.line_faults, gaps.caption_faults)
    )
    tight = [gaps.tight[at] for at in words] if gaps.tidy else []
    return Gaps(line, caption, phrase, [True] * len(words), gaps.shape, faults[0], faults[1], tight)


def break_worth(gaps: Gaps) -> list[float]:
    """Say how good the end of a cue would be after each word, wherever the cue began."""
    scores = zip(gaps.caption, gaps.caption_faults, strict=True)
    return [worth - costs.FAULT * min(faults, _MOST_FAULTS) for worth, faults in scores]


def styled_as(source: Sequence[Word], words: Sequence[Word]) -> list[Word]:
    """Give words the styles that all of their source has but its labels, such as one speaker's italics."""
    labels = {at for label in find_sound_labels(source) for at in label}
    said = [word for at, word in enumerate(source) if at not in labels] or source
    styles = sorted(set.intersection(*({(span.style, span.value) for span in word.spans} for word in said)))
    return [replace(word, spans=tuple(Span(0, len(word.text), *style) for style in styles)) for word in words]


def _opening(word: Word, is_first: bool, source: Cue, guide: Guide) -> str:
    """Find what will be written before the first word of a turn, beyond the dashes of a shared caption."""
    if source.looks:
        look = next((look for look in source.looks if look.speaker == word.speaker), SpeakerLook(""))
        is_dashed, label = bool(look.dash), look.label
    else:
        is_dashed, label = dash_end(source.text) > 0 if is_first else has_dashes(source), ""
    return (guide.dash if is_dashed and guide.marks_changes and not has_own_dash(word) else "") + label


def with_room(words: Sequence[Word], source: Cue, guide: Guide) -> list[Word]:
    """Have the search leave room for dashes and labels. `source` has the looks that this guide gives it."""
    return [
        replace(word, label=_opening(word, at == 0, source, guide)) if at == 0 or word.turn else word
        for at, word in enumerate(words)
    ]


def captions_of(words: Sequence[Word], gaps: Gaps, settings: Settings, language: Language) -> list[Lines]:
    """Set words as one caption if they fit one, and else as the best few."""
    search = Search(words, gaps, settings, language)
    whole = search.in_parts([])
    return [caption.lines for caption in (whole[1] if whole else search.run())]


def _text(lines: Lines, source: Cue, guide: Guide) -> tuple[str, Spans]:
    """Speakers' lines get the guide's dashes where the source has dashes and the translation none."""
    if any(has_own_dash(line[0]) for line in lines) or not has_dashes(without_looks(source)):
        return join_lines(lines)
    if guide.dash_at_each_change and not source.looks:  # one that has looks gets its dashes with them
        return join_lines(lines, [line[0].label for line in lines])
    shared = with_lines(Cue(0, 0, ""), lines, guide)
    return shared.text, shared.spans


def _times(source: Cue, texts: Sequence[str], gap: int, fps: Fraction | None) -> list[tuple[int, int]]:
    """Share a cue's time among its parts by their length. Gaps and frames give way where it is very short."""
    shares, between = [0, *accumulate(map(len, texts))], len(texts) - 1
    for pause, frames in ((gap, fps), (0, None)):
        room = source.duration - pause * between
        starts = [
            source.start + room * share // shares[-1] + pause * at for at, share in enumerate(shares[:-1])
        ]
        starts[1:] = (on_frame(start, frames) for start in starts[1:])
        times = [(start, stop - pause) for start, stop in pairwise([*starts, source.end + pause])]
        if all(end - start > pause for start, end in times):
            break
    return times


def cues_of(
    source: Cue, captions: Sequence[Lines], guide: Guide, gap: int, fps: Fraction | None
) -> list[Cue]:
    """Make the cues that show these captions in the time of their source."""
    texts = [_text(lines, source, guide) for lines in captions]
    times, cues = _times(source, [text for text, _ in texts], gap, fps), []
    for lines, (text, spans), (start, end) in zip(captions, texts, times, strict=True):
        cue = translation_of(source, text)
        cue = replace(cue, start=start, end=end, spans=tidy_spans((*cue.spans, *spans), text))
        cues.append(spoken_by(cue, [line[0].speaker for line in lines]))
    return cues
