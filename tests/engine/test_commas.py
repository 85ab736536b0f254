import pytest

from subtool.core.text.words import join_words, split_words
from subtool.engine.wording.apply_edits import Shortening, apply_edits
from subtool.engine.wording.commas import COMMA_RULES, comma_rule, leaves_a_doubtful_comma
from subtool.rules.languages import load_language

CASES = [
    ("follows_an_article", "en", "Read the, {uh,} plan.", "Read the plan."),
    (
        "opened_an_aside",
        "fr",
        "Nous allons {donc,} dans l'intervalle, louer.",
        "Nous allons, dans l'intervalle, louer.",
    ),
    ("interrupts_a_clause", "en", "This is, {I mean,} we will see.", "This is we will see."),
    ("precedes_an_aside", "en", "We who, {in fact,} for years, paid.", "We who for years, paid."),
    ("follows_a_word_that_leans_on", "en", "It is, {you know,} safe.", "It is safe."),
    ("set_off_a_subject", "fr", "La loi, {elle} change.", "La loi change."),
    ("parted_a_repeat", "en", "So {I,} I agree.", "So I agree."),
    ("stands_alone", "en", "One if I could, {just} hoping for news.", "One if I could, hoping for news."),
    ("precedes_that", "fr", "Il dit, {en fait,} que tout va bien.", "Il dit que tout va bien."),
    ("precedes_a_clause", "en", "If it rains, {well,} we stay.", "If it rains, we stay."),
    ("had_no_first_comma", "en", "The group {have,} has grown.", "The group has grown."),
    ("precedes_a_verb", "en", "For us the bridge, {you know,} is safe.", "For us the bridge is safe."),
    ("ends_an_opening_phrase", "en", "In spring, {you know,} prices rose.", "In spring, prices rose."),
    ("parts_a_list", "en", "We need bread, {uh,} milk and eggs.", "We need bread, milk and eggs."),
]


def deletion(marked):
    before, inside, _ = (split_words(part) for part in marked.replace("}", "{").split("{"))
    return split_words(marked.replace("{", "").replace("}", "")), range(
        len(before), len(before) + len(inside)
    )


def left_by(marked, language="en", **fields):
    words, span = deletion(marked)
    shortening = Shortening(span.start, span.stop, **fields)
    return join_words(
        list(apply_edits(words, range(len(words)), [shortening], load_language(language)).values())
    )


@pytest.mark.parametrize(("name", "language", "marked", "left"), CASES, ids=[case[0] for case in CASES])
def test_each_rule_punctuates_its_own_case(name, language, marked, left):
    rule = comma_rule(*deletion(marked), load_language(language))
    assert (rule.applies.__name__, left_by(marked, language)) == (name, left)


def test_every_rule_has_a_case():
    assert {rule.applies.__name__ for rule in COMMA_RULES} == {case[0] for case in CASES}


def test_the_comma_goes_where_no_rule_applies():
    assert (
        left_by("The old bridge, {you know,} fell down last week.") == "The old bridge fell down last week."
    )


def test_a_shortening_can_overrule_the_rules():
    assert left_by("Too late, {my friend,} time is up.", comma=True) == "Too late, time is up."


def test_a_caption_cannot_open_with_a_deletion_that_owes_a_comma_to_the_one_before():
    words, span = deletion("He walked home {as he often did,} but nobody saw him.")
    caption = range(span.start, len(words))
    assert apply_edits(words, caption, [Shortening(span.start, span.stop)], load_language("en")) is None


@pytest.mark.parametrize(
    ("marked", "is_doubtful"),
    [
        ("Toys and games, {in fact,} same thing.", True),
        ("It is {as you know,} because we said so.", True),
        ("If it rains, {well,} we stay.", False),
        ("It is, {you know,} safe.", False),
        ("{Well,} same thing.", False),
        ("It is {really} the same.", False),
    ],
)
def test_a_comma_is_doubtful_where_no_sure_rule_decides_it(marked, is_doubtful):
    assert leaves_a_doubtful_comma(*deletion(marked), load_language("en")) == is_doubtful


@pytest.mark.parametrize(
    ("marked", "left"),
    [
        ("We write it in C. {And} there it ends.", "We write it in C. There it ends."),
        ("(Laughter) {Yeah,} that's true.", "(Laughter) That's true."),
        ("Fruit, e.g. {just} apples.", "Fruit, e.g. apples."),
    ],
)
def test_a_capital_shows_that_a_sentence_opens_after_an_initial_or_a_label(marked, left):
    assert left_by(marked) == left
