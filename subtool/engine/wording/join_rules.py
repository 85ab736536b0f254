"""Deletions that would join words which do not belong together: mistakes that the model makes."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from subtool.core.model.cue import Word
from subtool.core.model.language import Language
from subtool.core.text.word_kinds import is_capitalised, is_number
from subtool.core.text.words import bare

DETAIL = 3  # the tier at which a deletion loses a detail


def _unelided(text: str) -> str:
    """The word that counts in an elided pair: "l'a" is the verb "a", and "d'eau" the preposition "de"."""
    head, apostrophe, tail = bare(text).partition("'")
    if len(head) > 1 or head == "i":
        return head + apostrophe + tail
    if head == "d" and tail:
        return "de"
    return tail or head


def is_complementiser(said: str, language: Language) -> bool:
    """Whether the word is a "that", elided ("qu'il") or not."""
    return re.sub("'.*", "e", said) in language.complementisers


class Join:
    """A deletion in a sentence, and the words that meet once it is made."""

    def __init__(self, words: Sequence[Word], span: range, tier: int, language: Language) -> None:
        self.words, self.span, self.tier, self.language = words, span, tier, language
        self.texts = [word.text for word in words[span.start : span.stop]]
        self.said = [_unelided(text) for text in self.texts]
        self.left = words[span.start - 1].text if span.start else "."
        self.right = words[span.stop].text if span.stop < len(words) else ""
        self.before, self.after = _unelided(self.left), bare(self.right)
        self.runs_in = self.left[-1].isalnum()  # no mark stands before the deletion
        self.runs_out = self.texts[-1][-1].isalnum()  # and none ends it


def is_preposition(said: str, language: Language) -> bool:
    """Whether the word is one that binds to both its neighbours, as "of" does."""
    return said in language.no_line_end and said in language.no_comma_before


def strands_a_clause(join: Join) -> bool:
    """As in "I heard [that,] on Monday, it closed", or "[Je note que] ça monte, que ça dure"."""
    language, last = join.language, join.texts[-1]
    if bare(last) not in language.complementisers:
        return False
    has_twin = any(
        (left.text.endswith(",") or left.text in language.coordinators)
        and is_complementiser(bare(right.text), language)
        for left, right in pairwise(join.words[join.span.stop :])
    )
    return last.endswith(",") or (len(join.span) > 1 and has_twin)


def puts_a_clause_after_a_preposition(join: Join) -> bool:
    """As in "helped by [the fact that] it rains"."""
    language = join.language
    return join.runs_in and join.before in language.no_line_end and join.said[-1] in language.complementisers


def strands_a_preposition(join: Join) -> bool:
    """As in "look at [intellectual property] in terms of", or "pour [des actions] de lutte"."""
    no_object = not join.after or is_preposition(_unelided(join.right), join.language)
    return join.runs_in and join.before in join.language.no_line_end and no_object


def takes_a_doubled_word(join: Join) -> bool:
    """As in "je vais [faire faire] un double"."""
    is_empty = join.said[0] in join.language.markers or join.said[0] in join.language.stutters
    return len(join.span) == 2 and join.texts[0] == join.texts[1] and not is_empty


def makes_a_figure_exact(join: Join) -> bool:
    """As in "[about] 3 billion", or "[quelque] 200 morts"."""
    before_figure = bool(join.after) and is_number(join.right, join.language)
    return before_figure and join.texts[-1][-1].isalpha() and len(join.span) < 3


def takes_a_lone_article(join: Join) -> bool:
    """As in "under [the] Market Access Regulation"; a lone preposition too."""
    return len(join.span) == 1 and join.said[0] in join.language.no_line_end


def strands_an_agent(join: Join) -> bool:
    """As in "les progrès [mis en œuvre] par cette directive"."""
    is_phrase = join.tier > 1 and len(join.span) > 1
    return is_phrase and join.runs_in and join.runs_out and join.after in join.language.agents


def takes_a_first_conjunct(join: Join) -> bool:
    """As in "fait de cela [l'une de vos priorités et] annoncé", or "est [donc et] demeure"."""
    language, first = join.language, join.said[0]
    is_no_doublet = len(join.span) > 3 or first in language.markers or first in language.coordinators
    return join.runs_in and join.said[-1] in language.coordinators and is_no_doublet


def opens_on_that(join: Join) -> bool:
    """As in "[C'est à dire] qu'en tenant"."""
    return join.span.start == 0 and is_complementiser(join.after, join.language)


def takes_an_agent(join: Join) -> bool:
    """As in "the message [from the report]": who says or does it is no detail."""
    return join.tier == DETAIL and not join.language.agents.isdisjoint(join.said[:2])


def takes_a_defining_clause(join: Join) -> bool:
    """As in "the plants [which may export]": with no comma before it, it says which ones."""
    opens_clause = join.said[0] in join.language.relatives or join.said[0] in join.language.complementisers
    return join.tier == DETAIL and join.runs_in and opens_clause


def takes_what_a_hedge_introduces(join: Join) -> bool:
    """As in "je pense, [notamment à l'Allemagne]"."""
    return join.tier == DETAIL and join.before in join.language.hedges


def changes_a_question(join: Join) -> bool:
    """As in "Où en sont-ils [en matière d'éducation] ?"."""
    opens_it = join.span.start == 0 and join.runs_out
    return "?" in join.words[-1].text and (join.tier == DETAIL or opens_it)


def takes_a_second_subject(join: Join) -> bool:
    """As in "on strike and [it is] one of the poorest"."""
    coordinated = join.span.start > 1 and join.before in join.language.coordinators
    return coordinated and join.said[0] in join.language.subjects and len(join.span) < 4


def strands_an_auxiliary(join: Join) -> bool:
    """As in "l'a, [à juste titre, souligné,] au"."""
    leans_on = join.before in join.language.no_comma_after and join.before not in join.language.coordinators
    return leans_on and any(text.endswith(",") for text in join.texts[:-1])


def takes_the_noun_after_a_name(join: Join) -> bool:
    """As in "our North America [business.]"."""
    after_name = join.span.start > 1 and join.runs_in and is_capitalised(join.left)
    return after_name and len(join.span) == 1 and not join.runs_out and join.tier < DETAIL


def takes_a_genitive(join: Join) -> bool:
    """As in "des brevets [de lutte contre la délinquance]"."""
    return join.tier == DETAIL and join.runs_in and join.said[0] in join.language.genitives


def reattaches_a_relative_clause(join: Join) -> bool:
    """As in "these funds, [as well as another] where"."""
    is_phrase = join.tier == DETAIL and len(join.span) > 1
    return is_phrase and join.after in join.language.relatives and not join.texts[-1].endswith(",")


def takes_the_start_of_a_list(join: Join) -> bool:
    """As in "un fonds, [alimenté par une taxe,] par une harmonisation"."""
    goes_on = is_preposition(join.after, join.language) and join.after in join.said
    return join.tier == DETAIL and goes_on and join.texts[-1].endswith(",")


# For a deletion that is more than listed empty words.
JOIN_RULES: tuple[Callable[[Join], bool], ...] = (
    puts_a_clause_after_a_preposition,
    strands_a_preposition,
    takes_a_doubled_word,
    makes_a_figure_exact,
    takes_a_lone_article,
    strands_an_agent,
    takes_a_first_conjunct,
    opens_on_that,
    takes_an_agent,
    takes_a_defining_clause,
    takes_what_a_hedge_introduces,
    changes_a_question,
    takes_a_second_subject,
    strands_an_auxiliary,
    takes_the_noun_after_a_name,
    takes_a_genitive,
    reattaches_a_relative_clause,
    takes_the_start_of_a_list,
)
