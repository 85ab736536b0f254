"""The words as they are shown where time is no object: the stage before anything is scored or cut."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from subtool.core.model.cue import Fate, Word
from subtool.core.model.document import Settings
from subtool.core.model.language import Language
from subtool.core.progress import Progress
from subtool.core.style.doubles import is_doubled
from subtool.core.style.house import HouseStyle
from subtool.core.text.words import bare, has_final_mark
from subtool.engine.language import rules_for
from subtool.engine.ml.store import ModelStore
from subtool.engine.punctuation.restore import punctuated
from subtool.engine.sound_labels import labels_to_strip
from subtool.engine.wording.apply_edits import Shortening, apply_edits
from subtool.engine.wording.clean import clean

_SAME_BREATH = 250  # ms between two words


@dataclass(frozen=True)
class Tidied:
    spoken: Sequence[Word]
    words: list[Word]  # those that are left, as they are shown
    origins: list[int]  # the index of each among the spoken ones
    fates: list[Fate]  # of each spoken word so far

    @classmethod
    def as_said(cls, spoken: Sequence[Word]) -> "Tidied":
        return cls(spoken, list(spoken), list(range(len(spoken))), ["kept"] * len(spoken))

    def first_spoken(self, word: int) -> int:
        """Find the first spoken word that goes with a word. Fillers do, unless they end what comes before."""
        edge = self.origins[word]
        last, last_end = (self.origins[word - 1], self.words[word - 1].end) if word else (-1, 0)
        while edge - 1 > last and not self.spoken[edge].turn:
            filler = self.spoken[edge - 1]
            if has_final_mark(filler.text) or filler.start < last_end:
                break
            edge -= 1
        return edge

    def onset(self, word: int) -> int:
        """Find when the speaker set out to say a word: at the stumbles that run straight into it."""
        onset = self.words[word].start
        for stumble in reversed(self.spoken[self.first_spoken(word) : self.origins[word]]):
            if onset - stumble.end >= _SAME_BREATH:
                break
            onset = min(stumble.start, onset)
        return onset

    def keeping(self, kept: dict[int, Word], fate: Fate) -> "Tidied":
        """Keep only these of the words, which are given by their index. The others meet this fate."""
        fates = list(self.fates)
        for index, origin in enumerate(self.origins):
            if index not in kept:
                fates[origin] = fate
        return Tidied(self.spoken, list(kept.values()), [self.origins[index] for index in kept], fates)

    def restyled(self, style: HouseStyle) -> "Tidied":
        """Write the words in a house style. Those that were said take any doubt about a number."""
        styled = style.restyle(self.words)
        spoken, fates = list(self.spoken), list(self.fates)
        for start, stop in pairwise([*styled, len(self.words)]):
            word, said = styled[start], self.words[start]
            if stop - start > 1 or bare(word.text) != bare(said.text):
                for origin in self.origins[start:stop]:
                    fates[origin] = "restyled"
            elif word.unsure and not said.unsure:
                spoken[self.origins[start]] = replace(spoken[self.origins[start]], unsure=True)
        return Tidied(spoken, list(styled.values()), [self.origins[index] for index in styled], fates)


def _without_sound_labels(words: Sequence[Word], language: Language) -> dict[int, Word]:
    labels = [Shortening(label.start, label.stop) for label in labels_to_strip(words)]
    return apply_edits(words, range(len(words)), labels, language, careful=False) or {}


def _without_doubles(words: Sequence[Word], language: Language) -> dict[int, Word]:
    firsts = [Shortening(at - 1, at) for at in range(len(words)) if is_doubled(words, at, language)]
    return apply_edits(words, range(len(words)), firsts, language, careful=False) or {}


def cleaned(spoken: Sequence[Word], settings: Settings, models: ModelStore, progress: Progress) -> Tidied:
    """Take out sound labels if that is asked for and, unless the wording is verbatim, punctuate and clean."""
    language, tidied = rules_for(settings), Tidied.as_said(spoken)
    if settings.strip_notes:
        tidied = tidied.keeping(_without_sound_labels(tidied.words, language), "cleaned")
    if settings.wording == "verbatim":
        return tidied
    words = punctuated(tidied.words, language, models, progress)
    return tidied.keeping(clean(words, language, models, progress), "cleaned")


def tidy(spoken: Sequence[Word], settings: Settings, models: ModelStore, progress: Progress) -> Tidied:
    """Clean the words and, unless the wording is verbatim, write them in the guide's house style."""
    tidied = cleaned(spoken, settings, models, progress)
    if settings.wording == "verbatim":
        return tidied
    language = rules_for(settings)
    if settings.guide.check_doubles:
        tidied = tidied.keeping(_without_doubles(tidied.words, language), "cleaned")
    return tidied.restyled(HouseStyle(settings.guide, language, settings.terms))
