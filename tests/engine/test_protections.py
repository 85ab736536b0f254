import pytest

from subtool.core.text.words import split_words
from subtool.engine.wording.protect import RULES, Protections
from subtool.rules.languages import load_language

CASES = [
    ("takes_everything", "en", 1, "{Well, really.}"),
    ("takes_half_a_pair", "en", 2, 'She called it {"very} odd".'),
    ("is_a_restart", "en", 1, "{We went,} we went home."),
    ("takes_a_repeat", "en", 1, "She {had} had enough."),
    ("splits_a_doubled_word", "fr", 2, "{Eh bien, nous} nous sommes vus."),
    ("stands_for_the_verb", "fr", 1, "{Voilà,} monsieur, les faits."),
    ("marks_a_correction", "en", 1, "It took fifteen, {I mean} fifty days."),
    ("takes_a_tag_that_asks", "en", 1, "You paid, {right?}"),
    ("takes_a_contrast", "fr", 1, "{Tandis que moi,} avec lui, je ris."),
    ("takes_what_is_contrasted", "en", 1, "We never did, but {now} we do."),
    ("takes_one_of_two_figures", "fr", 3, "Vous en prenez dix, {vingt,} ça dépend."),
    ("hides_the_start_of_a_sentence", "en", 1, "It is small {And} we like it."),
    ("ends_on_an_article", "en", 2, "So we asked the, {just.}"),
    ("is_an_address", "fr", 2, "{Monsieur le Président,} ce texte est bon."),
    ("is_a_marker_set_off", "en", 1, "It is not, {you know,} safe."),
    ("takes_a_denied_degree", "en", 2, "It is not {very} safe."),
    ("strands_a_clause", "en", 2, "I heard {that,} on Monday, it closed."),
    ("takes_a_softener", "en", 1, "We lost {basically} all of it."),
    ("takes_what_governs_a_clause", "fr", 1, "Mais {évidemment} qu'il viendra."),
    ("is_a_marker", "en", 2, "It is {really} safe."),
    ("puts_a_clause_after_a_preposition", "en", 2, "We are helped by {the fact that} it rains."),
    ("strands_a_preposition", "fr", 3, "C'est pour {des actions} de lutte."),
    ("takes_a_doubled_word", "fr", 1, "Je vais {faire faire} un double."),
    ("makes_a_figure_exact", "en", 2, "It cost {about} 3 billion."),
    ("takes_a_lone_article", "en", 2, "It falls under {the} new law."),
    ("strands_an_agent", "fr", 2, "Voyez les progrès {mis en œuvre} par cette directive."),
    ("takes_a_first_conjunct", "fr", 2, "Il a fait de cela {un but de vie et} annoncé la suite."),
    ("opens_on_that", "fr", 2, "{C'est à dire} qu'il pleut."),
    ("takes_an_agent", "en", 3, "The message {from the report} is clear."),
    ("takes_a_defining_clause", "en", 3, "The plants {which export} will close."),
    ("takes_what_a_hedge_introduces", "fr", 3, "Je pense, {entre autres aux ports.}"),
    ("changes_a_question", "en", 3, "Where are they {in their studies?}"),
    ("takes_a_second_subject", "en", 2, "The town is poor and {it is} on strike."),
    ("strands_an_auxiliary", "fr", 2, "Il l'a, {à juste titre, souligné,} au début."),
    ("takes_the_noun_after_a_name", "en", 2, "We sold our North America {business.}"),
    ("takes_a_genitive", "fr", 3, "Ils ont des brevets {de secourisme.}"),
    ("reattaches_a_relative_clause", "en", 3, "We run these funds, {as well as another} where fees rose."),
    ("takes_the_start_of_a_list", "fr", 3, "Créons un fonds, {bien nourri par une taxe,} par un don."),
    ("takes_a_point_of_view", "en", 2, "{For its critics,} the law is unjust."),
    ("is_an_aside", "en", 3, "The mayor, {who is 50,} resigned."),
    ("takes_a_claim", "en", 3, "He {allegedly} took it."),
    ("takes_a_fact", "en", 3, "We met {in Paris.}"),
    ("widens_a_negation", "en", 3, "Nobody {in the village} knew."),
    ("takes_an_elided_article", "fr", 2, "Voyez {l'immense} forêt."),
    ("widens_a_universal", "en", 2, "It is the only {good} way."),
    ("widens_a_condition", "en", 3, "We stay if it rains {at night.}"),
    ("takes_the_period_of_a_figure", "en", 3, "Sales rose 5% {this quarter.}"),
    ("takes_a_frame", "en", 3, "{With care} it lasts."),
]


def deciding_rule(language, tier, marked):
    before, inside, _ = (split_words(part) for part in marked.replace("}", "{").split("{"))
    words = split_words(marked.replace("{", "").replace("}", ""))
    span = range(len(before), len(before) + len(inside))
    return Protections(words, load_language(language)).deciding_rule(span, tier)


@pytest.mark.parametrize(("name", "language", "tier", "marked"), CASES, ids=[case[0] for case in CASES])
def test_each_rule_decides_its_own_case(name, language, tier, marked):
    assert deciding_rule(language, tier, marked).applies.__name__ == name


def test_every_rule_has_a_case():
    assert {rule.applies.__name__ for rule in RULES} == {case[0] for case in CASES}


def test_no_rule_applies_to_a_harmless_detail():
    assert deciding_rule("en", 3, "We had lunch {in the garden.}") is None
