"""What no deletion may touch, whatever the model thinks of it. `RULES`, at the end, is the table."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from subtool.core.model.cue import Word
from subtool.core.model.language import Language, Words
from subtool.core.text.spelling import closing_marks, opening_marks
from subtool.core.text.word_kinds import is_capitalised
from subtool.engine.wording.join_rules import DETAIL, JOIN_RULES, Join, is_complementiser, strands_a_clause
from subtool.engine.wording.sentence import Sentence

_NEAR = 8  # words, over which an "all" governs its details. A negation governs a degree twice as far
_SOON = 4  # words after a "but", in which what it contrasts is said
_PAIRED = '"“”«»()[]'


class Proposal(Join):
    """A deletion that the model proposes, with what the rules ask about it."""

    def __init__(self, sentence: Sentence, span: range, tier: int) -> None:
        super().__init__(sentence.words, span, tier, sentence.language)
        self.sentence = sentence
        self.deleted = sentence.said[span.start : span.stop]
        self.is_set_off = bool(closing_marks(self.left) and closing_marks(self.texts[-1]))

    def holds(self, listed: Words) -> bool:
        """Whether it takes any of the listed words."""
        return not self.sentence.find(listed).isdisjoint(self.span)

    def is_reached_by(self, index: int) -> bool:
        """Whether a word before it is still in force there: no comma has ended its phrase."""
        between = self.words[index + 2 : self.span.start]
        return index < self.span.start and not any(word.text.endswith(",") for word in between)

    @cached_property
    def clause(self) -> set[int]:
        """The other words of its clause."""
        edges = self.sentence.clause_edges
        start = max(edge for edge in edges if edge <= self.span.start)
        stop = min(edge for edge in edges if edge >= self.span.stop)
        return set(range(start, stop)).difference(self.span)

    @cached_property
    def negations(self) -> list[int]:
        """The negations that may govern it."""
        if self.is_set_off:
            return []
        return [index for index in self.clause & self.sentence.negations if index < self.span.start]

    @cached_property
    def is_marker(self) -> bool:
        """Whether it is nothing but listed empty words."""
        return self.sentence.is_only(self.span, self.language.markers)


def takes_everything(one: Proposal) -> bool:
    """The whole sentence."""
    return len(one.span) == len(one.words)


def takes_half_a_pair(one: Proposal) -> bool:
    """One of a pair of quotes or brackets, but for a closing mark that can move back."""
    text = " ".join(one.texts)
    opening, closing = opening_marks(text), closing_marks(text)
    if opening == "(" and ")" in closing:
        opening, text = "", text[1:]
    return bool(opening) or sum(mark in _PAIRED for mark in text.removesuffix(closing)) % 2 == 1


def takes_a_repeat(one: Proposal) -> bool:
    """The same words as those just before or after: "had [had]" and "nous [nous]" are grammar."""
    said, span = one.sentence.said, one.span
    before, after = said[max(span.start - len(span), 0) : span.start], said[span.stop : span.stop + len(span)]
    return one.deleted in (before, after)


def splits_a_doubled_word(one: Proposal) -> bool:
    """As in "[Eh bien, nous] nous sommes vus"."""
    return (one.runs_out and one.deleted[-1] == one.after) or (one.runs_in and one.deleted[0] == one.before)


def is_a_restart(one: Proposal) -> bool:
    """A repeat that loses nothing: a phrase, a word before a mark, an article, or "very very"."""
    language, first = one.language, one.deleted[0]
    is_empty = first in language.no_line_end or (first in language.markers and first in language.degrees)
    restarts = len(one.span) > 1 or not one.texts[-1].isalpha() or is_empty
    return restarts and takes_a_repeat(one) and one.sentence.facts.isdisjoint(one.span)


def stands_for_the_verb(one: Proposal) -> bool:
    """As in "[Voilà,] monsieur, les faits"."""
    language = one.language
    presented = any(
        one.after in words for words in (language.titles, language.no_line_end, language.questions)
    )
    return presented and not language.presenters.isdisjoint(one.deleted)


def marks_a_correction(one: Proposal) -> bool:
    """It may stand between a slip and its correction: "fifteen, [I mean] fifty"."""
    said, facts, span = one.sentence.said, one.sentence.facts, one.span
    if span.start == 0 or span.stop == len(said):
        return False
    retried = one.after in said[max(span.start - 4, 0) : span.start] or span.stop in facts
    return {span.start - 1, span.stop} <= facts or (retried and one.holds(one.language.corrections))


def takes_a_tag_that_asks(one: Proposal) -> bool:
    """As in "You paid, [right?]". A tag that ends a long statement is only a habit."""
    is_tag = "?" in one.texts[-1] and one.span[-1] in one.sentence.find(one.language.tags)
    may_ask = not one.language.questions.isdisjoint(one.sentence.said[:2])  # "But what if"
    return is_tag and (one.span.start < _NEAR or may_ask)


def takes_a_contrast(one: Proposal) -> bool:
    """As in "[Tandis que moi,] avec lui, je ris", or "[But] it failed"."""
    return one.holds(one.language.contrasts)


def takes_what_is_contrasted(one: Proposal) -> bool:
    """As in "but [now] we do", or "tandis que [moi,] je reste"."""
    contrasts = one.sentence.find(one.language.contrasts)
    is_near = any(0 < one.span.start - at <= _SOON for at in contrasts)
    return is_near and one.sentence.is_only(one.span, one.language.contrasted)


def takes_one_of_two_figures(one: Proposal) -> bool:
    """As in "dix, [vingt,] trente": together they make a range or a guess."""
    figures, span = one.sentence.figures, one.span
    return not figures.isdisjoint(span) and not figures.isdisjoint(
        (span.start - 2, span.start - 1, span.stop)
    )


def hides_the_start_of_a_sentence(one: Proposal) -> bool:
    """As in "it is small [And] we like it", where the transcript lacks a full stop."""
    goes_on = one.runs_in or one.left.endswith(",")
    return goes_on and one.is_marker and is_capitalised(one.texts[0])


def ends_on_an_article(one: Proposal) -> bool:
    """As in "So the, [just.]"."""
    return not one.right and one.before in one.language.articles


def is_an_address(one: Proposal) -> bool:
    """As in "[Monsieur le Président,] ce texte est bon"."""
    return one.is_set_off and one.sentence.is_only(one.span, one.language.addresses)


def is_a_marker_set_off(one: Proposal) -> bool:
    """As in "It is, [you know,] safe"."""
    return one.is_set_off and one.sentence.is_only(one.span, one.language.markers, one.language.tags)


def takes_a_denied_degree(one: Proposal) -> bool:
    """As in "not [very] safe"."""
    opens_clause = one.deleted[0] in one.language.complementisers and one.after in one.language.subjects
    denied = any(one.span.start - index <= 2 * _NEAR for index in one.negations)
    return denied and not opens_clause and one.holds(one.language.degrees)


def takes_a_softener(one: Proposal) -> bool:
    """As in "[basically] all"."""
    sentence = one.sentence
    is_sharp = any(
        one.span.stop in kind for kind in (sentence.universals, sentence.negations, sentence.facts)
    )
    return one.is_marker and one.deleted[-1] in one.language.approximators and is_sharp


def takes_what_governs_a_clause(one: Proposal) -> bool:
    """As in "[évidemment] que oui"."""
    governs = one.deleted[-1] in one.language.clause_takers and is_complementiser(one.after, one.language)
    return one.is_marker and governs


def is_a_marker(one: Proposal) -> bool:
    """As in "It is [really] safe"."""
    return one.is_marker


def takes_a_point_of_view(one: Proposal) -> bool:
    """As in "[For its critics,] the law is unjust"."""
    opens = one.sentence.is_only(range(one.span.start), one.language.markers)
    return opens and one.is_set_off and one.deleted[0] in one.language.framers


def is_an_aside(one: Proposal) -> bool:
    """A relative clause, or a description of what comes before, between commas, dashes or brackets."""
    sentence, language, span, opener = one.sentence, one.language, one.span, one.deleted[0]
    bracketed = one.texts[0].startswith("(") and ")" in one.texts[-1]
    if span.start == 0 or not (bracketed or one.is_set_off):
        return False
    if opener in language.relatives:
        return True
    # After a preposition or a conjunction it is a part of the claim; a name is the point, not an aside.
    if opener in language.no_comma_before or opener in language.coordinators or is_capitalised(one.texts[0]):
        return False
    ahead = sentence.said[span.stop : span.stop + 4] or one.deleted
    in_a_list = ahead[0] not in language.no_comma_before and not language.coordinators.isdisjoint(ahead)
    opens_with_claim = span.start in sentence.negations or (span.start in sentence.claims and len(span) < 4)
    return not (in_a_list or opens_with_claim) and sentence.qualifiers.isdisjoint(span)


def takes_a_claim(one: Proposal) -> bool:
    """A negation, a condition, a hedge or a restriction."""
    return not one.sentence.claims.isdisjoint(one.span)


def takes_a_fact(one: Proposal) -> bool:
    """A number or a name."""
    return not one.sentence.facts.isdisjoint(one.span)


def widens_a_negation(one: Proposal) -> bool:
    """As in "nobody [in the village] knew"."""
    if one.tier == DETAIL and one.clause & one.sentence.negations:
        return True
    return one.tier > 1 and any(map(one.is_reached_by, one.negations))


def takes_an_elided_article(one: Proposal) -> bool:
    """As in "[l'immense] forêt"."""
    word, language = one.deleted[0], one.language
    article = word.partition("'")[0] + "e"
    is_elided = "'" in word[:3] and (article in language.no_line_end or article in language.stutters)
    return len(one.span) == 1 and is_elided


def _is_fronted(one: Proposal) -> bool:
    return one.span.start <= min(one.clause, default=0) + 1


def widens_a_universal(one: Proposal) -> bool:
    """As in "the only [good] way", or "all the shops [in town]"."""
    span, universals = one.span, one.clause & one.sentence.universals
    if one.tier > 1 and any(0 < span.start - index < 3 for index in universals):
        return True
    return one.tier == DETAIL and any(
        _is_fronted(one) or span.start - _NEAR <= index < span.stop + _NEAR for index in universals
    )


def widens_a_condition(one: Proposal) -> bool:
    """As in "if it rains [at night]"."""
    return one.tier == DETAIL and any(map(one.is_reached_by, one.clause & one.sentence.conditions))


def takes_the_period_of_a_figure(one: Proposal) -> bool:
    """As in "sales rose 5% [this quarter]"."""
    return one.tier == DETAIL and bool(one.clause & one.sentence.figures) and one.holds(one.language.periods)


def takes_a_frame(one: Proposal) -> bool:
    """As in "[With care] it lasts"."""
    return one.tier == DETAIL and _is_fronted(one) and one.deleted[0] in one.language.framers


class Rule(NamedTuple):
    applies: Callable[[Proposal], bool]
    allows: bool = False


# The first rule that applies decides. A deletion to which none applies is allowed.
RULES = (
    Rule(takes_everything),
    Rule(takes_half_a_pair),
    Rule(is_a_restart, allows=True),
    Rule(takes_a_repeat),
    Rule(splits_a_doubled_word),
    Rule(stands_for_the_verb),
    Rule(marks_a_correction),
    Rule(takes_a_tag_that_asks),
    Rule(takes_a_contrast),
    Rule(takes_what_is_contrasted),
    Rule(takes_one_of_two_figures),
    Rule(hides_the_start_of_a_sentence),
    Rule(ends_on_an_article),
    Rule(is_an_address, allows=True),
    Rule(is_a_marker_set_off, allows=True),
    Rule(takes_a_denied_degree),
    Rule(strands_a_clause),
    Rule(takes_a_softener),
    Rule(takes_what_governs_a_clause),
    Rule(is_a_marker, allows=True),
    *map(Rule, JOIN_RULES),
    Rule(takes_a_point_of_view),
    Rule(is_an_aside, allows=True),
    Rule(takes_a_claim),
    Rule(takes_a_fact),
    Rule(widens_a_negation),
    Rule(takes_an_elided_article),
    Rule(widens_a_universal),
    Rule(widens_a_condition),
    Rule(takes_the_period_of_a_figure),
    Rule(takes_a_frame),
)


class Protections:
    """The rules, for one sentence."""

    def __init__(self, words: Sequence[Word], language: Language) -> None:
        self.sentence = Sentence(words, language)

    def deciding_rule(self, span: range, tier: int) -> Rule | None:
        """Find the first rule that applies to a deletion."""
        proposal = Proposal(self.sentence, span, tier)
        return next((rule for rule in RULES if rule.applies(proposal)), None)

    def allows(self, span: range, tier: int) -> bool:
        """Whether these words may be deleted."""
        rule = self.deciding_rule(span, tier)
        return rule is None or rule.allows
