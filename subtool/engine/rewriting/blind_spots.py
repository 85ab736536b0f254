"""Edits of which the proofreader is too often wrongly sure. They are made only where somebody looks."""

from collections.abc import Sequence

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.text.words import bare
from subtool.engine.wording.apply_edits import Shortening
from subtool.engine.wording.join_rules import Join, is_preposition
from subtool.engine.wording.sentence import Sentence


def spans_a_mark(join: Join) -> bool:
    """As in "his [great, great] grandfather"."""
    return not all(text[-1].isalnum() for text in join.texts[:-1])


def meets_a_mark(join: Join) -> bool:
    """As in "Commissioner, [dear colleagues,] the law": the comma may be needed, or left astray."""
    is_inside = join.span.start > 0
    return is_inside and (not join.runs_in or (not join.runs_out and bool(join.right)))


def takes_a_link(join: Join) -> bool:
    """As in "a long [and] sad story", or "I witness [that] we care"."""
    links = join.language.coordinators | join.language.complementisers
    return join.span.start > 0 and join.said[-1] in links


def takes_a_measure(join: Join) -> bool:
    """As in "a new [piece of] code": the article would pass to a noun that it does not count."""
    before = join.words[max(join.span.start - 2, 0) : join.span.start]
    follows_an_article = any(bare(word.text) in join.language.articles for word in before)
    return follows_an_article and is_preposition(join.said[-1], join.language)


def takes_a_relative_clause(join: Join) -> bool:
    """As in "la sincérité [qui est la nôtre]", which says whose."""
    return join.runs_in and join.said[0] in join.language.relatives


def takes_what_may_be_meant(join: Join) -> bool:
    """As in "I [just] have to ask", "[Today,] it is worse" or "[Ladies and] gentlemen"."""
    sentence, language = Sentence(join.words, join.language), join.language
    is_half_an_address = {join.span[-1], join.span.stop} <= sentence.find(language.addresses)
    needed = sentence.meant | sentence.find(language.contrasted)
    return is_half_an_address or not needed.isdisjoint(join.span)


_OF_DELETIONS = (
    meets_a_mark,
    takes_a_link,
    takes_a_measure,
    takes_a_relative_clause,
    takes_what_may_be_meant,
)


def is_a_blind_spot(words: Sequence[Word], edit: Shortening, language: Language) -> bool:
    """Whether an edit to a sentence is of one of these kinds."""
    join = Join(words, range(edit.start, edit.stop), 0, language)
    return spans_a_mark(join) or (not edit.text and any(rule(join) for rule in _OF_DELETIONS))
