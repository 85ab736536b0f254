"""Which deletions are risky, and how the models weigh the risk of each."""

from dataclasses import replace

import pytest

from subtool.core.model.cue import Cue
from subtool.core.model.document import Document, Transcript
from subtool.core.progress import silent
from subtool.core.text.words import join_words, split_words, spread_times
from subtool.engine import fix
from subtool.engine.search.verify import Verifier
from subtool.engine.wording.apply_edits import Shortening
from subtool.engine.wording.shortenings import find_shortenings
from subtool.rules.languages import load_language


def deletion(marked):
    before, inside, _ = (split_words(part) for part in marked.replace("}", "{").split("{"))
    return split_words(marked.replace("{", "").replace("}", "")), len(before), len(before) + len(inside)


def is_cut_unseen(marked, code, settings, models):
    words, start, stop = deletion(marked)
    found = find_shortenings(words, [range(len(words))], settings, load_language(code), models, silent)
    return any((one.start, one.stop, one.text, one.risky) == (start, stop, "", False) for one in found)


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("en", "Toys and seasonal, {in fact,} same thing."),
        ("en", "{You see} the people who were good at it."),
        ("en", "{Like} the contents of the bottle, this label is bad."),
        ("en", "I do not have to know, I {just} have to call it."),
        ("en", "They got into {quite} a bit of a scuffle."),
        ("en", "We have agreed {that} the new rules will stand."),
        ("en", "We need a market that {does} have some stability."),
        ("en", "The first thing that {I did was,} I said yes."),
        ("en", "And {I-} don't think it sounds right."),
        ("en", "{Of course} you do."),
        ("fr", "Excellences, {mesdames et messieurs} les députés européens, merci."),
        ("fr", "Le gouvernement anticipe {évidemment et donc} active tous les leviers."),
        ("fr", "Donc j'ai {simplement} à appuyer sur ce bouton."),
        ("en", "So she {sort of} remembers me from school."),
        ("en", "And they were {like} move my flag."),
        ("fr", "Nous publions un budget vert et {donc} une cotation des dépenses."),
        ("fr", "Nous avons dit, {évidemment,} ce que nous pensions."),
        ("en", "I agree with many of the remarks: {in fact,} all of them."),
        ("en", "It is {just} starting to get there."),
        ("en", "It's {kind of like} running a function."),
        ("en", "But what if you could actually just fake the whole thing, {right?}"),
        ("fr", "Il rend une vue sur les couples {donc} à chaque tour, la boucle en lit un."),
        ("fr", "{Maintenant,} si vous avez un restaurant, la règle change."),
        ("fr", "{Et} de poursuivre cette action."),
        ("fr", "Peut-être, {et} je finirai par là, que nous attendrons."),
        ("fr", "Je sauvegarde, {je vous rappelle que} pour exécuter, il faut la touche F5."),
        ("fr", "C'est un moment où, {au fond,} c'est à nous de jouer."),
        ("en", "{Now} someone can reach it."),
        ("en", "Leave a space between each field that you want, {see?}"),
        ("en", "I say something like, {completely} ignorant."),
        ("fr", "Cet élément est {strictement} positif."),
        ("fr", "Il y a une lassitude aussi {très} forte chez nos soignants."),
        ("fr", "{Finalement,} c'est la Première ministre."),
        ("fr", "Nous avons {évidemment,} comme tous les Français, un devoir."),
        ("fr", "C'est un réflexe de pudeur, {quoi,} de fuite."),
    ],
)
def test_words_that_are_often_empty_stay_where_the_sentence_needs_them(settings, models, code, marked):
    assert not is_cut_unseen(marked, code, settings, models)


@pytest.mark.parametrize(
    "marked", ["If it rains, {you know,} we stay.", "{So} we stay at home.", "It is {really} cold today."]
)
def test_empty_words_go_unseen_elsewhere(settings, models, marked):
    assert is_cut_unseen(marked, "en", settings, models)


def test_donc_goes_unseen_after_its_verb(settings, models):
    assert is_cut_unseen("Nous allons {donc} ouvrir les écoles.", "fr", settings, models)


def risk_of(marked, models, proofreads):
    words, start, stop = deletion(marked)
    cut = Shortening(start, stop, risky=True, is_unread=True)
    verifier = Verifier(words, load_language("en"), models, silent, by_hand=True, proofreads=proofreads)
    revised = verifier.revisions([cut])[cut]
    return revised.risk if revised else 1.0


@pytest.mark.parametrize("proofreads", [False, True])
def test_a_harmless_cut_is_less_risky_than_one_that_changes_the_sense(models, proofreads):
    harmless = risk_of("We had a {lovely} lunch in the garden.", models, proofreads)
    assert harmless < 0.2 < risk_of("We had to {cancel} lunch in the garden.", models, proofreads)


def test_the_proofreader_has_a_say_in_a_risk(models):
    marked = "We need a {complete} rethink of the plan."
    assert risk_of(marked, models, proofreads=True) < risk_of(marked, models, proofreads=False)


def test_fix_puts_a_sound_rewording_before_a_lost_detail(settings, models):
    words = tuple(spread_times(split_words("They made the decision to stay in Paris."), 2000, 3800))
    cues = (
        Cue(0, 1916, "Listen.", locked=True),
        Cue(2000, 3800, join_words(words), words),
        Cue(3884, 6000, "Good.", locked=True),
    )
    document = Document.of(replace(settings, language="en"), cues, Transcript(words, "word"))
    first = next(fix.offers(document, 1, models))
    assert (first.after[0].text, first.label, first.risky) == (
        "They decided to stay in Paris.",
        "Reword",
        True,
    )
