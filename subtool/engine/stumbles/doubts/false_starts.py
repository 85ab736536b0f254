"""Words that are no false start, since nothing shows that they were given up for what follows."""

from subtool.core.text.word_kinds import is_capitalised
from subtool.core.text.words import has_final_mark
from subtool.engine.stumbles.runs import TRAILING_OFF, Run, are_alike, leans_on_the_next

_BRACKETS = frozenset('"“”«»()[]')
_DASHES = (" -", " –")
_LONGEST_ASIDE = 10  # words


def is_never_taken_up(run: Run) -> bool:
    """As in "It was the [I think.]", where no second try follows, or "[You know?]"."""
    is_everything = run.span.start == 0
    return not run.repair and (bool(run.attempt) or is_everything)


def crosses_a_mark(run: Run) -> bool:
    """As in "He said [(we] we can)", "[Stop!] stop" or "Call [the function;] the function runs"."""
    texts = [run.text(at) for at in run.attempt]
    ends_a_sentence = any(has_final_mark(text) and not text.endswith(TRAILING_OFF) for text in texts)
    ends_a_clause = any(text.endswith((";", ":")) for text in texts)
    inner = "".join(texts).lstrip('"“«([') + (run.text(run.span.stop)[:1] if texts else "")
    return ends_a_sentence or ends_a_clause or not _BRACKETS.isdisjoint(inner)


def trails_into_another_sentence(run: Run) -> bool:
    """As in "We went [to the…] Nobody came", which would run on."""
    trails_off = run.text(run.span.stop - 1).endswith(TRAILING_OFF)
    return trails_off and run.span.start > 0 and is_capitalised(run.text(run.span.stop))


def shows_no_break(run: Run) -> bool:
    """As in "[Wow,] look", "[as a rule, for] a rule" or "the rise [of] prices", which nobody broke off.

    A comma shows a break only where no phrase can end. Failing that, the second try must show it.
    """
    if run.is_plain_repeat or run.is_cut_off:
        return False
    if run.is_unfinished and run.text(run.span[-1]).endswith(","):
        return False
    language = run.language
    if len(run.tried) == 1 and run.tried[0] in language.prepositions | language.meant_twice:
        return True  # it may end its own phrase: "we move [on] in life"
    if not run.lost:
        return not run.starts_again
    changes = [pair for pair in zip(run.tried, run.repair, strict=False) if pair[0] != pair[1]]
    return len(run.lost) > 1 or not changes or not are_alike(*changes[0], language)


def links_a_word_to_itself(run: Run) -> bool:
    """As in "[house to] house" or "[A shared file is] a file that two people have"."""
    language = run.language
    if len(run.tried) < 2 or run.is_plain_repeat or not run.starts_again:
        return False
    links = language.prepositions | language.coordinators | language.auxiliaries
    return run.text(run.span[-1]) in links and not leans_on_the_next(run.tried[-2], language)


def loses_a_lone_word(run: Run) -> bool:
    """As in "Can [you, uh,] just tell us" or "the [motion, um,] members", where nothing takes its place.

    A speaker may pause after any word. Only one of its kind, or a new clause, shows that it was given up.
    """
    if len(set(run.tried)) != 1 or not run.repair or run.is_plain_repeat or run.is_cut_short:
        return False
    language, (following, *later) = run.language, run.repair
    is_put_off = following in language.markers or leans_on_the_next(following, language)  # "[a,] just a"
    is_replaced = are_alike(run.tried[0], following, language) or (is_put_off and later[:1] == run.tried[:1])
    opens_a_clause = following in language.clause_openers | language.complementisers
    return not (is_replaced or (run.is_unfinished and opens_a_clause))


def _is_closed_soon(run: Run, marks: tuple[str, ...]) -> bool:
    return any(run.text(at).endswith(marks) for at in range(run.span.stop, run.span.stop + _LONGEST_ASIDE))


def may_open_an_aside(run: Run) -> bool:
    """As in "and [which,] as it happens, has ended" or "[We have,] and we said so, a plan"."""
    language, span = run.language, run.span
    if run.is_plain_repeat or run.is_cut_off or not run.text(span[-1]).endswith(","):
        return False
    first, *others = (word.partition("'")[0] for word in (run.tried[0], *run.repair[:1]))
    if first in others or run.tried[-1] in language.determiners:
        return False
    return _is_closed_soon(run, (",",))


def opens_a_pair_of_dashes(run: Run) -> bool:
    """As in "[We can -] and we must - be glad", where a second dash closes the aside."""
    has_a_dash = any(run.text(at).endswith(_DASHES) for at in run.span)
    return has_a_dash and _is_closed_soon(run, _DASHES) and not run.is_plain_repeat


def parts_a_stray_pair(run: Run) -> bool:
    """As in "croit à [la ré-] que", which would leave "à que"."""
    said, span = run.utterance.said, run.span
    neighbours = [*said[span.start - 1 : span.start], *said[span.stop : span.stop + 1]]
    return bool(run.tried) and " ".join(neighbours) in run.language.stray_pairs


NOT_GIVEN_UP = (
    parts_a_stray_pair,
    opens_a_pair_of_dashes,
    is_never_taken_up,
    crosses_a_mark,
    trails_into_another_sentence,
    shows_no_break,
    links_a_word_to_itself,
    loses_a_lone_word,
    may_open_an_aside,
)
