"""Whether a comma that stood beside deleted words belongs to the sentence, or went with them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.text.words import bare, has_final_mark
from subtool.engine.wording.join_rules import is_preposition

_LONGEST_OPENING = 8  # words
_SHORT_ASIDE, _LONGEST_ASIDE = 4, 6


class Gap:
    """A run of deleted words inside a sentence, with a comma before it, at its end, or both."""

    def __init__(self, words: Sequence[Word], run: range, language: Language) -> None:
        self.words, self.run, self.language = words, run, language
        self.before, self.after = bare(words[run.start - 1].text), bare(words[run.stop].text)
        self.deleted = [bare(words[index].text) for index in run]
        self.opened = words[run.start - 1].text.endswith(",")
        self.closed = words[run.stop - 1].text.endswith(",")

    def ahead(self, count: int) -> list[str]:
        """List the next words as they are written."""
        return [word.text for word in self.words[self.run.stop : self.run.stop + count]]

    @property
    def sentence_start(self) -> int | None:
        """The first word of the sentence, if it is near."""
        behind = range(self.run.start - 1, max(self.run.start - 1 - _LONGEST_OPENING, -1), -1)
        return next((at for at in behind if at == 0 or has_final_mark(self.words[at - 1].text)), None)


def follows_an_article(gap: Gap) -> bool:
    """As in "the, [uh,] plan"; a preposition too."""
    return gap.before in gap.language.no_line_end


def opened_an_aside(gap: Gap) -> bool:
    """As in "nous allons [donc,] dans l'intervalle, louer": the aside needs both its commas."""
    language = gap.language
    is_marker = " ".join(gap.deleted) in language.markers and gap.deleted[0] != gap.after
    closes_soon = any(text.endswith(",") for text in gap.ahead(_LONGEST_ASIDE))
    opens_clause = gap.before in language.coordinators or gap.sentence_start == gap.run.start - 1
    is_adverbial = gap.after in language.no_line_end
    return is_marker and not gap.opened and closes_soon and is_adverbial and not opens_clause


def interrupts_a_clause(gap: Gap) -> bool:
    """As in "This is, [I mean,] we will see": the speaker may have started again."""
    opens_one = precedes_a_clause(gap) or gap.after in gap.language.questions
    return opens_one and follows_a_word_that_leans_on(gap)


def precedes_an_aside(gap: Gap) -> bool:
    """As in "une loi qui, [je le rappelle,] depuis six ans, protège": the comma may be the next aside's."""
    closes_soon = any(text.endswith(",") for text in gap.ahead(_SHORT_ASIDE))
    return gap.closed and closes_soon and follows_a_word_that_leans_on(gap)


def follows_a_word_that_leans_on(gap: Gap) -> bool:
    """As in "it is, [you know,] safe"."""
    leans_on = not gap.language.no_comma_after.isdisjoint((gap.before, gap.before.rpartition("'")[2]))
    has_comma = any(gap.words[index].text.endswith(",") for index in gap.run)
    return leans_on and (has_comma or not gap.language.filled_pauses.isdisjoint(gap.deleted))


def set_off_a_subject(gap: Gap) -> bool:
    """As in "La loi, [elle] change"."""
    return len(gap.run) == 1 and gap.deleted[0] in gap.language.subjects and not gap.closed


def parted_a_repeat(gap: Gap) -> bool:
    """As in "So [I,] I agree", or "that is very, [very] good"."""
    if gap.opened:
        return not gap.closed and gap.deleted == [gap.before]
    return gap.deleted == [bare(text) for text in gap.ahead(len(gap.run))]


def stands_alone(gap: Gap) -> bool:
    """As in "if I could, [just] hoping": one comma did not set the words off."""
    return gap.opened != gap.closed and (gap.opened or len(gap.run) > 2)


def precedes_that(gap: Gap) -> bool:
    """As in "I think, [you know,] that it works"."""
    return gap.opened and gap.closed and gap.after in gap.language.complementisers


def precedes_a_clause(gap: Gap) -> bool:
    """As in "If it rains, [well,] we stay"."""
    language, elided = gap.language, gap.after.partition("'")[0] + "'"  # "j'essaie" opens one as "je" does
    opens_one = not language.clause_openers.isdisjoint((gap.after, elided))
    return opens_one or (gap.after in language.negations and len(gap.run) > 1)


def had_no_first_comma(gap: Gap) -> bool:
    """As in "the group [have,] has grown"."""
    return not gap.opened


def precedes_a_verb(gap: Gap) -> bool:
    """As in "For us the bridge, [you know,] is safe"; a preposition too."""
    return gap.after in gap.language.no_comma_before


def ends_an_opening_phrase(gap: Gap) -> bool:
    """As in "In the spring, [you know,] prices rose"."""
    language, start = gap.language, gap.sentence_start
    if start is None:
        return False
    first = bare(gap.words[start].text)
    is_one_word = start == gap.run.start - 1 and len(gap.run) < 3
    return is_preposition(first, language) or is_one_word or first in language.conditions


def parts_a_list(gap: Gap) -> bool:
    """As in "bread, [uh,] milk and eggs"."""
    goes_on = any(text.endswith(",") or bare(text) in gap.language.coordinators for text in gap.ahead(3))
    return len(gap.run) < 3 and (goes_on or gap.before[-1:].isdigit())


class CommaRule(NamedTuple):
    applies: Callable[[Gap], bool]
    stays: bool
    is_sure: bool = True  # enough for the words to be cut with nobody looking


# The first rule that applies decides. Where none does, the comma goes.
COMMA_RULES = (
    CommaRule(follows_an_article, stays=False, is_sure=False),
    CommaRule(opened_an_aside, stays=True, is_sure=False),
    CommaRule(interrupts_a_clause, stays=False, is_sure=False),
    CommaRule(precedes_an_aside, stays=False, is_sure=False),
    CommaRule(follows_a_word_that_leans_on, stays=False),
    CommaRule(set_off_a_subject, stays=False),
    CommaRule(parted_a_repeat, stays=False),
    CommaRule(stands_alone, stays=True),
    CommaRule(precedes_that, stays=False),
    CommaRule(precedes_a_clause, stays=True),
    CommaRule(had_no_first_comma, stays=False, is_sure=False),
    CommaRule(precedes_a_verb, stays=False, is_sure=False),
    CommaRule(ends_an_opening_phrase, stays=True),
    CommaRule(parts_a_list, stays=True, is_sure=False),
)


def comma_rule(words: Sequence[Word], run: range, language: Language) -> CommaRule | None:
    """Find the rule that decides whether a comma outlives these words."""
    gap = Gap(words, run, language)
    return next((rule for rule in COMMA_RULES if rule.applies(gap)), None)


def leaves_a_doubtful_comma(words: Sequence[Word], run: range, language: Language) -> bool:
    """Whether words inside a sentence have a comma beside them, of whose fate no rule is sure."""
    if run.start == 0 or run.stop == len(words):
        return False
    if not any(words[at].text.endswith(",") for at in (run.start - 1, run[-1])):
        return False
    rule = comma_rule(words, run, language)
    return not (rule and rule.is_sure)
