from dataclasses import replace

import pytest

from subtool.core.text.words import split_words
from subtool.engine.stumbles.choice import stumbles_in
from subtool.engine.stumbles.doubts import DOUBTS
from subtool.engine.stumbles.runs import Run, Utterance
from subtool.rules.languages import load_language

ENGLISH = replace(load_language("en"), terms=frozenset({"pay as you go go"}))
ENGLISH = replace(ENGLISH, fillers=ENGLISH.fillers | {"ben"})  # as French has it
MEANT = [
    ("is_never_taken_up", "It was late {and we.}"),
    ("is_never_taken_up", "{You know?}"),
    ("crosses_a_mark", "{Stop!} stop it"),
    ("crosses_a_mark", "He wrote {the} “the end”"),
    ("is_a_tag", "Where is it, {you know?}"),
    ("takes_a_clause", "It is her loss, {you know} what I mean."),
    ("ends_a_clause", "As many of {you know,} it rains."),
    ("ends_a_clause", "Do {you know} her?"),
    ("may_be_a_list", "We asked {the banks,} the savings banks and the state."),
    ("ends_as_it_began", "Does {that mean that} that car can go?"),
    ("runs_past_its_break", "But {as a rule, for} a rule like this we wait."),
    ("loses_a_subject", "Can {you, uh, you know} just tell us?"),
    ("loses_a_subject", "So {I I} call on you."),
    ("loses_a_relative", "It began in May and {which,} as it happens, has ended."),
    ("loses_a_determiner", "So {this this} body is ours."),
    ("is_sung", "♪ Oh {I, I,} I will wait ♪"),
    ("trails_into_another_sentence", "We went {to the…} Nobody came."),
    ("is_emphasis", "It is {very,} very cold."),
    ("is_emphasis", "{No, no,} no."),
    ("loses_a_negation", "{I don't,} I do like it."),
    ("loses_a_negation", "I'm {not} not going."),
    ("loses_a_negation", "There is {no} nothing left."),
    ("loses_a_number", "We sold {six} sixty of them."),
    ("loses_a_number", "It was in {twenty} twenty."),
    ("loses_a_number", "Dial {4} 4 7."),
    ("loses_a_number", "It was {one,} one at half-time."),
    ("is_spelling", "They sold it to {k} k r today."),
    ("is_spelling", "Our e b i t d {a} a year ago"),
    ("may_name_by_a_letter", "We chose plan {b} because of that."),
    ("breaks_linked_letters", "Leave out m {and a} and the loan."),
    ("breaks_linked_letters", "Take the q and {a and} the break."),
    ("loses_a_name", "They flew to {Bora} Bora."),
    ("loses_a_name", "Give it {to Peter,} to Paul."),
    ("loses_a_name", "After World War {I,} I think it changed."),
    ("is_said_again_for_effect", "{Hurry,} hurry, it is late."),
    ("is_said_again_for_effect", "{I love you, I love you,} I love you."),
    ("is_a_whole_line", "{We shall overcome some day} we shall overcome some day."),
    ("is_a_set_phrase", "It was only {so} so."),
    ("is_a_set_phrase", "It went on {and on} and on."),
    ("is_a_set_phrase", "It went {on and} on and on."),
    ("is_a_set_phrase", "They went from {house to} house."),
    ("ends_a_free_clause", "What {will be} will be."),
    ("ends_a_free_clause", "Whatever {happens} happens."),
    ("shows_no_break", "{Wow,} look at it."),
    ("shows_no_break", "We went {street} by street."),
    ("shows_no_break", "We help {the old,} the young."),
    ("leaves_a_noun_bare", "We saw the rise {of} prices."),
    ("loses_a_determiner", "I would mention {um, our, uh,} issuer business."),
    ("loses_a_determiner", "It is {a} good question."),
    ("may_end_its_own_phrase", "We move {on} in life."),
    ("takes_the_end_of_a_phrase", "As for the {motion, um,} members will vote."),
    ("loses_a_qualifier", "It fell, by {contrast um} since then it rose."),
    ("loses_a_qualifier", "It fell {whereas, um,} since then it rose."),
    ("doubles_a_negation", "It doesn't {provide} not provide answers."),
    ("is_a_name_like_a_filler", "They drove out {Ben} Ali."),
    ("breaks_a_term", "Try pay as you {go} go today."),
    ("loses_a_qualifier", "{We might,} we will come."),
    ("is_an_announced_correction", "Take {the red, sorry,} the blue one."),
    ("is_an_announced_correction", "Take {the red,} sorry, the blue one."),
    ("is_an_announced_correction", "Take the red, {I mean,} the blue one."),
    ("is_a_hanging_hyphen", "Both {pre-} and post-war prices rose."),
]


def run_of(marked):
    before, inside, _ = (len(split_words(part)) for part in marked.replace("}", "{").split("{"))
    words = split_words(marked.replace("{", "").replace("}", ""))
    return Run(Utterance(words, ENGLISH), range(before, before + inside))


def doubts_about(marked):
    return {doubt.__name__ for doubt in DOUBTS if doubt(run_of(marked))}


@pytest.mark.parametrize(("doubt", "marked"), MEANT)
def test_words_that_may_be_meant_raise_their_doubt(doubt, marked):
    assert doubt in doubts_about(marked)


def test_every_doubt_has_a_case():
    assert {doubt for doubt, _ in MEANT} == {doubt.__name__ for doubt in DOUBTS}


@pytest.mark.parametrize(
    "marked",
    [
        "{I, I,} I think so.",
        "It is {a} a plan.",
        "{We don't,} we didn't know.",
        "It grew {by five,} by five percent.",
        "It is {one,} one of ours.",
        "We flew {to Oslo,} to Oslo in May.",
        "{I mean,} it works.",
        "Salt {an-} and pepper",
    ],
)
def test_a_plain_stumble_raises_none(marked):
    assert doubts_about(marked) == set()


def test_the_plain_repeat_within_a_doubtful_run_still_goes():
    run = run_of("We sold {the, the five,} the six boats.")
    chances = [float(at in run.span) for at in range(len(run.utterance.words))]
    assert stumbles_in(run.utterance, chances) == [range(2, 3)]


def test_a_filler_goes_whole_or_not_at_all():
    utterance = run_of("It is, {you know,} late.").utterance
    assert stumbles_in(utterance, [0, 0, 0.7, 0.4, 0]) == [range(2, 4)]
    assert stumbles_in(utterance, [0, 0, 0.6, 0.2, 0]) == []
