"""Repeats and fillers that are meant as they stand."""

from subtool.core.text.quotations import is_code, quotation_around
from subtool.core.text.words import bare, has_final_mark
from subtool.engine.stumbles.runs import Run, leans_on_the_next

_LINE = 5  # different words


def is_a_tag(run: Run) -> bool:
    """As in "Where is it, [you know?]", whose question mark may be the sentence's."""
    said = " ".join(run.utterance.said[run.span.start : run.span.stop])
    return "?" in run.text(run.span.stop - 1) and said.endswith(
        tuple(run.language.fillers | run.language.grunts)
    )


def takes_a_clause(run: Run) -> bool:
    """As in "[you know] what I'm saying", where the filler's verb has an object."""
    ends_in_a_filler = (
        " ".join(run.utterance.said[run.span.start : run.span.stop][-2:]) in run.language.fillers
    )
    runs_on = run.text(run.span.stop - 1)[-1].isalpha()
    return ends_in_a_filler and runs_on and run.text(run.span.stop) in run.language.free_relatives


def ends_a_clause(run: Run) -> bool:
    """As in "as many of [you know,] it rains", where the filler's words are a subject and its verb."""
    said, start = run.utterance.said, run.span.start
    is_a_subject = start in run.utterance.empty and said[start] in run.language.subjects
    if not is_a_subject or not run.text(start - 1)[-1:].isalpha():
        return False
    before = (" ".join(said[max(start - length, 0) : start]) for length in (1, 2))
    return not run.language.before_meant_fillers.isdisjoint(before)


def is_sung(run: Run) -> bool:
    """As in "♪ [I, I,] I will wait ♪"."""
    return run.utterance.has_notes


def is_cited(run: Run) -> bool:
    """As in "Type '[add] add one'", where nothing shows that the speaker broke off."""
    words = run.utterance.words
    return not run.is_cut_off and any(quotation_around(words, at) or is_code(words, at) for at in run.attempt)


def is_emphasis(run: Run) -> bool:
    """As in "[very,] very cold", or "[No, no,] no"."""
    is_broken_off = run.text(run.span.stop - 1).endswith("-")
    return run.is_one_word_repeated and run.tried[0] in run.language.emphatics and not is_broken_off


def is_said_again_for_effect(run: Run) -> bool:
    """As in "[Hurry,] hurry, it's late" or "[Location, location,] location": each time is whole."""
    if not run.tried or not run.is_plain_repeat or not run.text(run.attempt[-1]).endswith(","):
        return False
    if leans_on_the_next(run.tried[-1], run.language) and len(set(run.tried)) < 3:
        return False
    is_said_thrice = len(run.tried) > 1 or bare(run.text(run.span.start - 1)) == run.tried[0]
    if run.is_one_word_repeated and is_said_thrice:
        return True
    length = len(set(run.tried))
    again = run.text(run.span.stop + length - 1)
    return bare(again) == run.tried[-1] and (again.endswith(",") or has_final_mark(again))


def is_a_whole_line(run: Run) -> bool:
    """As in "[we shall overcome some day] we shall overcome some day", which is too long for a stumble."""
    return len(set(run.tried)) >= _LINE and not run.lost and not run.is_cut_off


def is_whole_each_time(run: Run) -> bool:
    """As in "We call [the function,] the function runs" or "[greater,] greater or equal".

    The first time may end a clause, or be one of a list, in a sentence with no hesitation in it.
    """
    language, span = run.language, run.span
    if run.utterance.empty or not run.text(span[-1]).endswith(","):
        return False
    follows_a_word = run.text(span.start - 1)[-1:].isalpha()
    if run.is_unfinished:
        is_an_object = follows_a_word and run.utterance.said[span.start - 1] in language.no_line_end
        pronouns = language.subjects | language.complementisers
        return is_an_object and run.is_one_word_repeated and run.tried[0] in pronouns
    is_a_noun_phrase = run.tried[0] in language.determiners or run.tried[0][1:2] == "'"
    is_listed = bare(run.text(span.stop + len(span))) in language.coordinators
    return (follows_a_word and is_a_noun_phrase and len(span) > 1) or (run.is_plain_repeat and is_listed)


def is_an_object_then_a_subject(run: Run) -> bool:
    """As in "When you delete [it] it goes", where the first ends the condition."""
    language, earlier = run.language, run.utterance.said[: run.span.start]
    is_a_pronoun = run.is_one_word_repeated and run.tried[0] in language.subjects & language.meant_twice
    if not (is_a_pronoun and run.text(run.span.start - 1)[-1:].isalpha()):
        return False
    return not language.conditions.isdisjoint(earlier[:-2]) and not leans_on_the_next(earlier[-1], language)


def is_a_set_phrase(run: Run) -> bool:
    """As in "only [so] so", "on [and on] and on" or "a [t il,] enfin, dit"."""
    said, span, language = run.utterance.said, run.span, run.language
    pair = " ".join(said[span.stop - 1 : span.stop + 1])
    if run.text(span.stop - 1)[-1].isalpha() and pair in language.set_pairs:
        return True
    if not run.is_plain_repeat:
        return run.loses(language.set_pairs) and not run.is_cut_off
    if len(run.tried) != 2:
        return False
    first, second = run.tried
    links_back = first in language.coordinators and said[span.start - 1 : span.start] == [second]
    return links_back or (second in language.coordinators and run.repair[2:3] == [first])


def ends_a_free_clause(run: Run) -> bool:
    """As in "What [will be] will be" or "Whoever [wins] wins", whose first time is in the subject."""
    language, start = run.language, run.span.start
    if not (run.tried and run.is_plain_repeat and run.text(run.span.stop - 1)[-1].isalpha()):
        return False
    if run.tried[-1] in language.no_line_end | language.subjects:
        return False
    return not language.free_relatives.isdisjoint(run.utterance.said[max(start - 2, 0) : start])


def is_a_hanging_hyphen(run: Run) -> bool:
    """As in "[pre-] and post-war"."""
    is_linked = not run.language.range_links.isdisjoint(run.repair[:1])
    hangs = run.text(run.span.stop - 1).endswith("-") and is_linked
    return hangs and bool(run.tried) and not run.repair[0].startswith(run.tried[0])


MEANT = (
    is_a_tag,
    takes_a_clause,
    ends_a_clause,
    is_sung,
    is_cited,
    is_emphasis,
    is_said_again_for_effect,
    is_a_whole_line,
    is_whole_each_time,
    is_an_object_then_a_subject,
    is_a_set_phrase,
    ends_a_free_clause,
    is_a_hanging_hyphen,
)
