"""What every subtitle reader returns."""

from dataclasses import dataclass, replace
from fractions import Fraction

from subtool.core.model.aside import Aside
from subtool.core.model.comment import Comment
from subtool.core.model.cue import Cue, Extras, Word
from subtool.core.model.document import Transcript
from subtool.core.model.looks import Preset
from subtool.core.text.words import is_unspaced
from subtool.formats.timed import settle

COUNTING = "timecode.counting"  # a track's extra, where its file's times are timecodes


def counting(fps: Fraction, drop: bool) -> tuple[str, str]:
    """Make the extra that says how a file's timecodes count, to find a master's start among them."""
    return COUNTING, f"{fps} drop" if drop else str(fps)


@dataclass(frozen=True, slots=True)
class Subtitles:
    cues: tuple[Cue, ...]  # in order of their start
    name: str = ""  # of the file
    language: str = ""
    extras: Extras = ()
    fps: Fraction | None = None  # where the format counts in frames
    start_timecode: int = 0
    preset: Preset | None = None  # where the file is STL
    comments: tuple[Comment, ...] = ()  # a client's, where the file is a table

    @property
    def transcript(self) -> Transcript:
        """The words of the dialogue, as speech to caption afresh."""
        from subtool.core.edits.apart import why_apart
        from subtool.formats.subtitles.speech import said_in
        from subtool.formats.transcripts.typed.cue_labels import without_names

        words: list[Word] = []
        cues, labels = without_names([cue for cue in self.cues if not why_apart(cue)])
        asides = []
        label_of = {cue.id: label for cue, label in zip(cues, labels, strict=True)}
        for cue, said in said_in(cues):
            if label := label_of[cue.id]:
                asides.append(Aside("speaker", label, len(words), name=cue.speaker))
            if words and said and is_unspaced(words[-1].text, said[0].text) != said[0].glued:
                said[0] = replace(said[0], glued=not said[0].glued)
            words += said
        timed = sum(len(cue.spoken) for cue in cues) * 2 > len(words)
        return Transcript(
            settle(words), "word" if timed else "passage", self.name, self.language, asides=tuple(asides)
        )
