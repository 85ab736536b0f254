import re
from dataclasses import replace

import pytest

from subtool.core.progress import silent
from subtool.core.text.words import join_words, split_words
from subtool.engine.lines import condense_lines
from subtool.engine.ml.store import ModelStore
from subtool.engine.search.caption_search import score_as_written
from subtool.engine.search.costs import MUST_FIT
from subtool.engine.search.fitting import search_until_verified
from subtool.engine.search.scheduler import Scheduler
from subtool.engine.search.verify import Verifier, apply_revisions
from subtool.engine.wording.apply_edits import Shortening, apply_edits
from subtool.rules.guides import load_genre
from subtool.rules.languages import load_language


def proposal(marked, **fields):
    """The words of a text, and a shortening for each part of it in braces."""
    words, shortenings = [], []
    for number, part in enumerate(re.split("[{}]", marked)):
        start, words = len(words), words + split_words(part)
        if number % 2:
            shortenings.append(Shortening(start, len(words), **fields))
    return words, shortenings


@pytest.fixture
def verified(models):
    """What is shown once the verifying stage has no more to say."""

    def shown(marked, code="en"):
        (words, shortenings), language = proposal(marked, needs=0.8), load_language(code)
        verifier = Verifier(words, language, models, silent)
        while revisions := verifier.revisions(shortenings):
            shortenings = apply_revisions(shortenings, revisions)
        return join_words(list(apply_edits(words, range(len(words)), shortenings, language).values()))

    return shown


@pytest.mark.parametrize(
    ("language", "said", "must_stay"),
    [
        ("en", "And so we have a really a step function in our margins this year.", "^(?!.* an? a )"),
        ("en", "We never had that kind of capacity in the past, but now we do.", "but now we do"),
        ("fr", "Vous en prenez dix, vingt, et vous les comparez entre eux.", "10, 20"),
        ("fr", "Tandis que moi, avec lui, je me sens vraiment très bien.", "Tandis que moi"),
    ],
)
def test_the_hardest_shortening_keeps_what_the_sense_rests_on(settings, models, language, said, must_stay):
    chosen = replace(settings, language=language, genre=load_genre("quiz"))
    [shown] = condense_lines([said], 0.1, chosen, models, silent)
    assert re.search(must_stay, shown)


def test_only_the_deletion_that_breaks_a_sentence_is_taken_back(verified):
    shown = verified("{Well,} it was {so} cold in the hall that the pipes {actually} burst.")
    assert shown == "It was so cold in the hall that the pipes burst."


def test_a_french_deletion_that_breaks_a_sentence_is_taken_back(verified):
    shown = verified("{Alors,} nous avons {beaucoup} de travail devant nous.", "fr")
    assert shown == "Nous avons beaucoup de travail devant nous."


def test_two_deletions_are_judged_on_what_they_leave_together(verified):
    assert " a a " not in verified("It is a {really} {very} a big step.").replace(" an ", " a ")


@pytest.mark.parametrize(
    ("language", "marked", "shown"),
    [
        (
            "fr",
            "Le plus dur, {ça} a été de revenir.",
            "dur a été",
        ),
        ("fr", "Ne bougez pas, {vraiment,} attendez les secours.", "pas, attendez"),
    ],
)
def test_a_comma_that_the_rules_get_wrong_is_corrected(verified, language, marked, shown):
    assert shown in verified(marked, language)


def test_a_doubted_deletion_is_still_offered_by_hand_as_a_risky_one(models):
    words, [shortening] = proposal("It is {really} cold today.", needs=1.0)
    verifier = Verifier(words, load_language("en"), models, silent, by_hand=True)
    assert verifier.revisions([shortening])[shortening].risky


def test_a_sentence_is_read_whole_though_it_began_in_another_cue(models):
    words, [shortening] = proposal("{really} a step forward.")
    verifier = Verifier(words, load_language("en"), models, silent, before=split_words("This is a"))
    assert verifier.revisions([shortening]) == {shortening: None}


def test_the_search_runs_again_without_what_fails_and_keeps_what_passes(spoken, models):
    document = spoken("It was so cold that the pipes in the hall really burst. " * 30, pace=26, language="en")
    search = score_as_written(document.transcript.words, document.settings, models)
    costs = {"so": 0.1, "really": 1.0}
    offered = [
        Shortening(at, at + 1, costs[word.text]) for at, word in enumerate(search.words) if word.text in costs
    ]
    verifier = Verifier(search.words, search.language, models, silent)
    captions, _ = search_until_verified(search, Scheduler.of(document), MUST_FIT, offered, verifier, silent)
    assert {search.words[one.start].text for caption in captions for one in caption.shortenings} == {"really"}
    assert [at for caption in captions for at in caption.span] == list(range(len(search.words)))


def test_condensing_never_loads_the_proofreader(settings, models, talk, monkeypatch):
    monkeypatch.delattr(ModelStore, "proofreader")
    [shown] = condense_lines([talk], 0.7, replace(settings, language="en"), models, silent)
    assert len(shown) < len(talk)


@pytest.mark.parametrize(
    ("language", "marked", "text", "passes"),
    [
        ("en", "We have to {make sure that} we have enough capacity.", "ensure", True),
        ("en", "The prices have {gone up} a great deal since the spring.", "fallen", False),
        ("en", "The pilot says that he {is going to} land at noon.", "are", False),
        ("fr", "Nous avons {pris la décision} de fermer cette usine.", "décidé", True),
        ("fr", "Nous avons pris la décision {de fermer} cette usine.", "d'ouvrir", False),
        ("fr", "Les travaux {ont été interrompus} pendant un mois.", "a cessé", False),
    ],
)
def test_a_rewording_is_read_in_its_finished_sentence(models, language, marked, text, passes):
    words, shortenings = proposal(marked, text=text, reworded=True)
    assert (not Verifier(words, load_language(language), models, silent).revisions(shortenings)) == passes
