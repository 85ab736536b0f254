"""What a sentence must not lose: its negations, numbers, letters, names and qualifiers."""

from subtool.core.text.word_kinds import is_capitalised, is_number
from subtool.core.text.words import bare
from subtool.engine.stumbles.runs import TRAILING_OFF, Run, are_alike, is_negation, leans_on_the_next


def loses_a_negation(run: Run) -> bool:
    """As in "[I don't,] I do", or "I'm [not] not going"."""
    language = run.language
    if run.is_one_word_repeated and run.text(run.span.stop - 1)[-1].isalpha():
        return run.tried[0] in language.negations
    is_negated_again = run.tried[:1] == run.repair[:1] and any(
        is_negation(one, language) for one in run.repair
    )
    return not is_negated_again and any(is_negation(run.utterance.said[at], language) for at in run.lost)


def doubles_a_negation(run: Run) -> bool:
    """As in "It doesn't [provide] not provide answers", which would say the opposite."""
    before = bare(run.text(run.span.start - 1))
    return bool(run.tried) and all(is_negation(word, run.language) for word in (before, *run.repair[:1]))


def _is_one_thing(run: Run) -> bool:
    """As in "[one] one of us" or "[one,] one idea", and not in a score or a code."""
    language, after = run.language, bare(run.text(run.span.stop + 1))
    if not after or any(
        is_number(run.text(at) or "-", language) for at in (run.span.start - 1, run.span.stop + 1)
    ):
        return False
    is_broken_off = not run.text(run.span.stop - 1)[-1].isalpha()
    return after in language.genitives or (
        is_broken_off and after not in language.no_comma_before | language.no_line_end
    )


def loses_a_number(run: Run) -> bool:
    """As in "[fifteen,] fifty", "[four] four seven" or "nine [nine] nine"."""
    numbers = [
        at
        for at in run.attempt
        if is_number(run.text(at), run.language) or any(map(str.isdigit, run.text(at)))
    ]
    if not numbers:
        return False
    if run.is_one_word_repeated and run.tried[0] in run.language.plain_words:
        return not _is_one_thing(run)
    opens_again = numbers == run.attempt[:1] and run.tried[:2] == run.repair[:2]
    if opens_again and len(run.tried) > 1 and run.tried[1] in run.language.genitives:
        return is_number(run.text(run.span.start - 1) or "-", run.language)  # "[one of the,] one of those"
    # Only a phrase that is said again word for word shows that it is the same number.
    is_same_phrase = run.tried == run.repair[: len(run.tried)] and len(numbers) < len(run.attempt)
    return not is_same_phrase or is_number(run.text(run.span.start - 1) or "-", run.language)


def is_spelling(run: Run) -> bool:
    """As in "[K] K R", or the last letter of "e b i t d [a] a year ago"."""

    def is_letter(at: int) -> bool:
        return len(bare(run.text(at))) == 1 and not run.text(at).rstrip(",").endswith("-")

    if not run.attempt or not all(map(is_letter, run.attempt)):
        return False
    beside = [at for at in range(run.span.start - 1, run.span.stop + 2) if is_letter(at)]
    is_doubled = run.is_one_word_repeated or len(beside) > 1
    return is_doubled and any(bare(run.text(at)) not in run.language.plain_words for at in beside)


def may_name_by_a_letter(run: Run) -> bool:
    """As in "plan [b] because", where nothing shows that it began the next word."""
    letter, before = run.text(run.span.start), run.text(run.span.start - 1)
    is_a_letter = len(run.span) == len(letter) == 1 and letter.lower() not in run.language.plain_words
    if not is_a_letter or not before[-1:].isalpha():
        return False
    return letter in "aeiouy" or not leans_on_the_next(bare(before), run.language)


def breaks_linked_letters(run: Run) -> bool:
    """As in "m [and a] and the rest"."""
    said, language = run.utterance.said, run.language
    for link in range(max(run.span.start - 1, 1), min(run.span.stop + 1, len(said) - 1)):
        letters = {said[link - 1], said[link + 1]}
        are_letters = all(len(letter) == 1 and letter.isalpha() for letter in letters)
        if are_letters and said[link] in language.coordinators and not letters <= language.plain_words:
            return bool(run.attempt) and not {link - 1, link, link + 1} <= set(run.span)
    return False


def loses_a_name(run: Run) -> bool:
    """As in "to [Peter,] Paul", "[Bora] Bora" or "World War [I,] I think"."""
    before, first = run.text(run.span.start - 1), run.text(run.span.start)
    if first == "I," and run.span.start > 1 and is_capitalised(before) and before[-1].isalpha():
        return True
    names = [at for at in run.attempt if at and is_capitalised(run.text(at)) and run.text(at)[-1] != "-"]
    names = [at for at in names if not run.text(at - 1).endswith(TRAILING_OFF)]
    if names and run.is_one_word_repeated:
        return run.text(names[-1])[-1].isalpha() or not is_capitalised(run.text(run.span.stop))
    return any(at in run.lost for at in names)


def is_a_name_like_a_filler(run: Run) -> bool:
    """As in "le dictateur [Ben] Ali" or "[Ben] Ali est parti"."""
    for at in run.span:
        if run.utterance.said[at] in run.language.fillers and is_capitalised(run.text(at)):
            opens_a_name = run.text(at)[-1].isalpha() and is_capitalised(run.text(at + 1))
            if at > 0 or opens_a_name:
                return True
    return False


def breaks_a_term(run: Run) -> bool:
    """The project's own terms stay as they are listed."""
    return any(
        at in term and (at in run.lost or term.stop > run.span.stop or term.start < run.span.start)
        for term in run.utterance.terms
        for at in run.span
    )


def loses_a_qualifier(run: Run) -> bool:
    """As in "[we might,] we will", or "[if it's] it's late"."""
    language = run.language
    whole_contrasts = language.contrasts - language.coordinators  # a "but" is often a false start
    return run.loses(language.hedges | language.conditions | language.restrictions | whole_contrasts)


def is_an_announced_correction(run: Run) -> bool:
    """As in "the [silver medal, sorry,] gold medal". It stays whole, since a half would be false."""
    utterance, span = run.utterance, run.span
    if run.lost and span.stop in utterance.apologies:
        return True
    if utterance.apologies.isdisjoint(span):
        return False
    if run.attempt:
        return bool(run.lost)
    # "I mean" alone corrects nothing where nothing has been claimed, or where a new clause follows.
    language, before = run.language, utterance.said[: span.start]
    opens_a_clause = not language.clause_openers.isdisjoint(run.repair[:1])
    if not before or before[-1] in language.markers | language.coordinators:
        return not (opens_a_clause or run.text(span.stop - 1).endswith(","))
    is_set_off = run.text(span.start - 1).endswith(",") and run.text(span.stop - 1).endswith(",")
    has_a_subject = any(word.partition("'")[0] in language.subjects for word in run.repair[:1])
    is_new = not any(are_alike(run.repair[0], word, language) for word in before) if has_a_subject else False
    return not (is_set_off and is_new)


LOSSES = (
    loses_a_negation,
    doubles_a_negation,
    loses_a_number,
    is_spelling,
    may_name_by_a_letter,
    breaks_linked_letters,
    loses_a_name,
    is_a_name_like_a_filler,
    breaks_a_term,
    loses_a_qualifier,
    is_an_announced_correction,
)
