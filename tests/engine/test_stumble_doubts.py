from dataclasses import replace

import pytest

from subtool.core.text.words import split_words
from subtool.engine.stumbles.choice import stumbles_in
from subtool.engine.stumbles.doubts import DOUBTS
from subtool.engine.stumbles.runs import Run, Utterance
from subtool.rules.languages import load_language

ENGLISH = replace(load_language("en"), terms=frozenset({"pay as you go go"}))
ENGLISH = replace(ENGLISH, fillers=ENGLISH.fillers | {"ben"}, stray_pairs={"in that"})  # as French has them
MEANT = [
    ("is_never_taken_up", "It was late {and we.}"),
    ("is_never_taken_up", "{You know?}"),
    ("crosses_a_mark", "{Stop!} stop it"),
    ("crosses_a_mark", "He wrote {the} “the end”"),
    ("is_a_tag", "Where is it, {you know?}"),
    ("takes_a_clause", "It is her loss, {you know} what I mean."),
    ("ends_a_clause", "As many of {you know,} it rains."),
    ("ends_a_clause", "Do {you know} her?"),
    ("is_whole_each_time", "We asked {the banks,} the savings banks and the state."),
    ("is_an_object_then_a_subject", "If you delete {it} it returns the product."),
    ("opens_a_pair_of_dashes", "So {we can -} and we must - be glad."),
    ("parts_a_stray_pair", "We believe in {the re-} that all is well."),
    ("shows_no_break", "Does {that mean that} that car can go?"),
    ("shows_no_break", "But {as a rule, for} a rule like this we wait."),
    ("loses_a_lone_word", "Can {you, uh, you know} just tell us?"),
    ("loses_a_lone_word", "So {I I} call on you."),
    ("may_open_an_aside", "It began in May and {which,} as it happens, has ended."),
    ("loses_a_lone_word", "So {this this} body is ours."),
    ("loses_a_lone_word", "It was {a, uh,} awful day."),
    ("loses_a_lone_word", "We saw the rise {of, uh,} prices in May."),
    ("may_open_an_aside", "And {we,} I think, have won."),
    ("is_a_set_phrase", "Type {dash} dash help."),
    ("ends_a_clause", "How do {you know that} that car is safe?"),
    ("loses_a_lone_word", "We do feature {detection — um,} a fine thing — in code."),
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
    ("links_a_word_to_itself", "They went from {house to} house."),
    ("links_a_word_to_itself", "{A shared file is} a file that is shared."),
    ("crosses_a_mark", "We call {the function;} the function runs."),
    ("is_whole_each_time", "We call {the function,} the function runs."),
    ("is_whole_each_time", "It can be {greater,} greater or equal."),
    ("is_whole_each_time", "I click on {it,} it works."),
    ("is_cited", "Type '{add} add one' there."),
    ("is_cited", "Write `for {in} in b` there."),
    ("may_open_an_aside", "But {we have,} and we said so, a plan."),
    ("ends_a_free_clause", "What {will be} will be."),
    ("ends_a_free_clause", "Whatever {happens} happens."),
    ("shows_no_break", "{Wow,} look at it."),
    ("shows_no_break", "We went {street} by street."),
    ("shows_no_break", "We help {the old,} the young."),
    ("loses_a_lone_word", "We saw the rise {of} prices."),
    ("loses_a_lone_word", "I would mention {um, our, uh,} issuer business."),
    ("loses_a_lone_word", "It is {a} good question."),
    ("shows_no_break", "We move {on} in life."),
    ("loses_a_lone_word", "As for the {motion, um,} members will vote."),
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


def run_of(marked, language=ENGLISH):
    before, inside, _ = (len(split_words(part)) for part in marked.replace("}", "{").split("{"))
    words = split_words(marked.replace("{", "").replace("}", ""))
    return Run(Utterance(words, language), range(before, before + inside))


def doubts_about(marked, language=ENGLISH):
    return {doubt.__name__ for doubt in DOUBTS if doubt(run_of(marked, language))}


@pytest.mark.parametrize(("doubt", "marked"), MEANT)
def test_words_that_may_be_meant_raise_their_doubt(doubt, marked):
    assert doubt in doubts_about(marked)


@pytest.mark.parametrize("determiner", ["leur", "leurs", "au", "aux", "ton", "ces"])
def test_a_french_determiner_stays_unless_another_takes_its_place(determiner):
    french = load_language("fr")
    assert doubts_about(f"On pense {{{determiner}, euh,}} travail.", french) == {"loses_a_lone_word"}
    assert doubts_about(f"On pense {{{determiner}, euh,}} du travail.", french) == set()


def test_a_small_word_is_not_the_start_of_the_next():
    assert "loses_a_lone_word" in doubts_about("Il y {a} aussi du pain.", load_language("fr"))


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
        "It helps {the,} our brand.",
        "But {we-} that fee is gone.",
        "That went well, {I mean,} there was no harm.",
        'He said "we went to {the} the shop and it was shut".',
    ],
)
def test_a_plain_stumble_raises_none(marked):
    assert doubts_about(marked) == set()


def test_the_plain_repeat_within_a_doubtful_run_still_goes():
    run = run_of("We sold {the, the five,} the six boats.")
    chances = [float(at in run.span) for at in range(len(run.utterance.words))]
    assert stumbles_in(run.utterance, chances) == [range(2, 3)]


def test_a_repeat_does_not_take_half_of_a_clause_that_looks_like_a_filler():
    run = run_of("How do {you know that} that car is safe?")
    chances = [float(at in run.span) for at in range(len(run.utterance.words))]
    assert stumbles_in(run.utterance, chances) == [range(4, 5)]


def test_a_filler_goes_whole_or_not_at_all():
    utterance = run_of("It is, {you know,} late.").utterance
    assert stumbles_in(utterance, [0, 0, 0.7, 0.4, 0]) == [range(2, 4)]
    assert stumbles_in(utterance, [0, 0, 0.6, 0.2, 0]) == []
