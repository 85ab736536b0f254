"""What overrules the stumble network: reasons to think that the speaker meant a run of words."""

from subtool.core.text.word_kinds import is_capitalised, is_number
from subtool.core.text.words import bare, has_final_mark
from subtool.engine.stumbles.runs import TRAILING_OFF, Run, is_negation, leans_on_the_next

_LINE = 5  # different words
_BRACKETS = frozenset('"“”«»()[]')


def is_never_taken_up(run: Run) -> bool:
    """As in "It was the [I think.]", where no second try follows, or "[You know?]"."""
    is_everything = run.span.start == 0
    return not run.repair and (bool(run.attempt) or is_everything)


def crosses_a_mark(run: Run) -> bool:
    """As in "He said [(we] we can)", or "[Stop!] stop"."""
    texts = [run.text(at) for at in run.attempt]
    ends_a_sentence = any(has_final_mark(text) and not text.endswith(TRAILING_OFF) for text in texts)
    inner = "".join(texts).lstrip('"“«([') + (run.text(run.span.stop)[:1] if texts else "")
    return ends_a_sentence or not _BRACKETS.isdisjoint(inner)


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
    if run.attempt or said[start] not in run.language.subjects or not run.text(start - 1)[-1:].isalpha():
        return False
    before = (" ".join(said[max(start - length, 0) : start]) for length in (1, 2))
    return not run.language.before_meant_fillers.isdisjoint(before)


def is_sung(run: Run) -> bool:
    """As in "♪ [I, I,] I will wait ♪"."""
    return run.utterance.has_notes


def trails_into_another_sentence(run: Run) -> bool:
    """As in "We went [to the…] Nobody came", which would run on."""
    trails_off = run.text(run.span.stop - 1).endswith(TRAILING_OFF)
    return trails_off and run.span.start > 0 and is_capitalised(run.text(run.span.stop))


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
    is_broken_off = run.text(run.span.stop - 1).endswith(("-", "—", *TRAILING_OFF))
    return len(set(run.tried)) >= _LINE and not run.lost and not is_broken_off


def is_a_set_phrase(run: Run) -> bool:
    """As in "only [so] so", "[house to] house" or "on [and on] and on"."""
    said, span, language = run.utterance.said, run.span, run.language
    pair = " ".join(said[span.stop - 1 : span.stop + 1])
    if run.text(span.stop - 1)[-1].isalpha() and pair in language.set_pairs:
        return True
    if len(run.tried) != 2:
        return False
    first, second = run.tried
    if not run.is_plain_repeat:
        is_linked = run.text(span.stop - 1) in language.no_line_end | language.coordinators
        return is_linked and run.repair[:1] == [first] and not leans_on_the_next(first, language)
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


def shows_no_break(run: Run) -> bool:
    """As in "[Wow,] look" or "[street] by street", where a full word would go that nobody broke off."""
    if run.is_plain_repeat:
        return False
    said, language, last = run.utterance.said, run.language, run.attempt[-1]
    gone = run.lost if len(run.attempt) > 1 else run.attempt
    if all(leans_on_the_next(said[at], language) for at in gone):
        return False
    is_cut_short = run.text(last).rstrip(",").endswith(("-", "—", *TRAILING_OFF))
    if is_cut_short or last < run.span[-1]:
        return False
    starts_again = run.tried[:1] == run.repair[:1]
    is_unfinished = leans_on_the_next(said[last], language) or last not in gone
    return not (is_unfinished and (starts_again or run.text(last).endswith(",")))


def may_be_a_list(run: Run) -> bool:
    """As in "[the banks,] the savings banks", where the first may be meant beside the second."""
    if len(run.span) != 2 or len(run.tried) != 2 or not run.text(run.span[-1]).endswith(","):
        return False
    (article, noun), language = run.tried, run.language
    is_narrowed = run.repair[:3:2] == [article, noun] and run.repair[1] not in language.emphatics
    return is_narrowed and article in language.articles and not leans_on_the_next(noun, language)


def ends_as_it_began(run: Run) -> bool:
    """As in "Does [that mean that] that car go", where nothing shows that the speaker broke off."""
    if len(run.tried) < 3 or not run.lost or not all(run.text(at)[-1].isalpha() for at in run.span):
        return False
    return run.tried[0] == run.tried[-1] and run.repair[:1] == run.tried[:1]


def runs_past_its_break(run: Run) -> bool:
    """As in "[as a rule, for] a rule like this", whose last word may open the second try."""
    last = run.span[-1]
    follows_the_break = last > run.span.start and last - 1 in run.attempt and run.text(last - 1).endswith(",")
    return follows_the_break and last in run.lost and run.text(last).isalpha()


def loses_a_subject(run: Run) -> bool:
    """As in "Can [you, uh,] just tell us", where no other takes its place."""
    language = run.language
    if len(set(run.tried)) != 1 or run.tried[0] not in language.subjects or not run.repair:
        return False
    following = run.repair[0]
    is_said_again = any(word.partition("'")[0] == run.tried[0] for word in run.repair[:2])
    opens_anew = (
        following in language.subjects | language.no_line_end | language.coordinators or "'" in following
    )
    return not (is_said_again or opens_anew)


def loses_a_relative(run: Run) -> bool:
    """As in "and [which,] as it happens, has ended", where an aside follows it."""
    is_a_relative = len(run.span) == 1 and bare(run.text(run.span.start)) in run.language.relatives
    is_replaced = not run.language.relatives.isdisjoint(run.repair[:2])
    return is_a_relative and bool(run.lost) and not is_replaced


def loses_a_negation(run: Run) -> bool:
    """As in "[I don't,] I do", or "I'm [not] not going"."""
    language = run.language
    if run.is_one_word_repeated and run.text(run.span.stop - 1)[-1].isalpha():
        return run.tried[0] in language.negations
    is_negated_again = run.tried[:1] == run.repair[:1] and any(
        is_negation(one, language) for one in run.repair
    )
    return not is_negated_again and any(is_negation(run.utterance.said[at], language) for at in run.lost)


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


def leaves_a_noun_bare(run: Run) -> bool:
    """As in "the rise [of] prices", where a small word would go that nothing takes the place of."""
    language, word = run.language, run.text(run.span.start)
    is_small_word = len(run.span) == 1 and word in language.no_line_end
    if not is_small_word or run.repair[:1] in ([], run.tried):
        return False
    if leans_on_the_next(run.repair[0], language):
        return False
    return not leans_on_the_next(bare(run.text(run.span.start - 1)), language)


def loses_a_determiner(run: Run) -> bool:
    """As in "I'd mention [our, uh,] issuer business", where the speaker paused before the noun."""
    determiners = run.language.word_classes.get("determiner", "").split()
    if len(set(run.tried)) != 1 or run.tried[0] not in determiners or not run.repair or run.is_plain_repeat:
        return False
    return run.repair[0] not in determiners and not leans_on_the_next(run.repair[0], run.language)


def may_end_its_own_phrase(run: Run) -> bool:
    """As in "we move [on] in life" or "Quel [ton] le roi prend-il", where a small word has another sense."""
    has_two_senses = run.text(run.span.start) in run.language.no_line_end & run.language.meant_twice
    return len(run.span) == 1 and has_two_senses and not run.is_plain_repeat


def takes_the_end_of_a_phrase(run: Run) -> bool:
    """As in "As for the [motion, um,] members will vote", where the speaker paused after a whole word."""
    if len(run.attempt) != 1 or not run.lost or run.span.start == 0:
        return False
    word = run.text(run.attempt[0])
    is_whole = word.endswith(",") and word[:-1].isalpha()
    return is_whole and not leans_on_the_next(run.tried[0], run.language)


def doubles_a_negation(run: Run) -> bool:
    """As in "It doesn't [provide] not provide answers", which would say the opposite."""
    before = bare(run.text(run.span.start - 1))
    return bool(run.tried) and all(is_negation(word, run.language) for word in (before, *run.repair[:1]))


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
    # "I mean" alone corrects nothing where it opens a sentence, or follows only a "so" or a "but".
    openers = run.language.markers | run.language.coordinators
    follows_a_claim = span.start > 0 and utterance.said[span.start - 1] not in openers
    return follows_a_claim or (not run.text(span.stop - 1).endswith(",") and not _opens_a_clause(run))


def _opens_a_clause(run: Run) -> bool:
    return not run.language.clause_openers.isdisjoint(run.repair[:1])


def is_a_hanging_hyphen(run: Run) -> bool:
    """As in "[pre-] and post-war"."""
    is_linked = not run.language.range_links.isdisjoint(run.repair[:1])
    hangs = run.text(run.span.stop - 1).endswith("-") and is_linked
    return hangs and bool(run.tried) and not run.repair[0].startswith(run.tried[0])


DOUBTS = (
    is_never_taken_up,
    crosses_a_mark,
    is_a_tag,
    takes_a_clause,
    ends_a_clause,
    is_sung,
    trails_into_another_sentence,
    is_emphasis,
    is_said_again_for_effect,
    is_a_whole_line,
    is_a_set_phrase,
    ends_a_free_clause,
    shows_no_break,
    may_be_a_list,
    ends_as_it_began,
    runs_past_its_break,
    loses_a_subject,
    loses_a_relative,
    loses_a_negation,
    loses_a_number,
    is_spelling,
    may_name_by_a_letter,
    breaks_linked_letters,
    loses_a_name,
    is_a_name_like_a_filler,
    leaves_a_noun_bare,
    loses_a_determiner,
    may_end_its_own_phrase,
    takes_the_end_of_a_phrase,
    doubles_a_negation,
    breaks_a_term,
    loses_a_qualifier,
    is_an_announced_correction,
    is_a_hanging_hyphen,
)
