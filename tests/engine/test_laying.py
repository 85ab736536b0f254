"""Laying a running translation on a template, with the real models."""

import random
from dataclasses import replace

import numpy as np
import pytest

from subtool.core.edits import by_hand
from subtool.core.edits.tracks import source_text
from subtool.core.model.cue import Cue
from subtool.core.model.document import Document
from subtool.core.model.spans import Span
from subtool.core.progress import silent
from subtool.engine.translation.matching import Side, match_sentences
from subtool.tasks import translating

ENGLISH = [
    "The bridge has been closed\nsince the floods of May,",
    "and nobody in the valley\nbelieves that it will reopen.",
    "Children take the bus to school.",
    "- Is it far?\n- Twenty miles.",
    "My grandmother bakes bread every day.",
]
FRENCH = [
    "Le pont est fermé depuis les crues de mai,",
    "et personne dans la vallée ne croit qu'il rouvrira.",
    "Les enfants vont à l'école en bus.",
    "C'est loin ? Trente kilomètres.",
    "Ma grand-mère fait du pain chaque jour.",
]


@pytest.fixture
def template(settings):
    def template(texts=ENGLISH):
        cues = [Cue(5000 * at, 5000 * at + 4500, text) for at, text in enumerate(texts)]
        return Document.of(settings, cues).with_settings(language="en")

    return template


@pytest.fixture
def lay(models, template):
    def lay(parts, document=None, language="fr"):
        document = translating.translation_for(document or template(), {"lang": language})
        return translating.lay(document, models, silent, text=" ".join(parts)).document

    return lay


def texts(document):
    return [cue.text.replace("\n", " ") for cue in document.cues]


def test_a_sentence_is_shared_among_its_cues(lay):
    assert texts(lay(FRENCH))[:2] == FRENCH[:2]


def test_the_cues_of_a_sentence_that_is_only_partly_translated_are_marked(lay, template):
    source = [*ENGLISH[:2], "although the mayor", "has promised it twice.", *ENGLISH[2:]]
    source[1] = source[1].replace(".", ",")
    cues = lay(FRENCH, template(source)).cues
    assert [bool(cue.pending) or not cue.text for cue in cues] == [True] * 4 + [False] * 3


def test_a_faithful_translation_has_no_unsure_cue(lay):
    assert [cue.pending for cue in lay(FRENCH).cues] == [""] * 5


@pytest.mark.parametrize("dash", ["", "- ", "– "])
def test_two_speakers_keep_a_line_each(lay, dash):
    laid = lay([*FRENCH[:3], f"{dash}C'est loin ? {dash}Trente kilomètres.", FRENCH[4]])
    assert laid.cues[3].lines == [f"{dash or '- '}C'est loin ?", f"{dash or '- '}Trente kilomètres."]


def test_a_missing_sentence_leaves_its_cue_untranslated(lay):
    assert texts(lay([*FRENCH[:2], *FRENCH[3:]]))[2::2] == ["", FRENCH[4]]


def test_a_foreign_sentence_is_kept_and_marked(lay):
    laid = lay([*FRENCH[:3], "Le cours du pétrole s'effondre.", *FRENCH[3:]])
    assert [cue.pending for cue in laid.cues if "pétrole" in cue.text] == ["unsure"]


def test_text_that_does_not_fit_is_split_within_its_own_time(lay):
    long = "Tous les enfants du village doivent maintenant prendre le bus chaque matin pour se rendre à leur école."
    laid = lay([*FRENCH[:2], long, *FRENCH[3:]])
    parts = [cue for cue in laid.cues if source_text(laid, cue) == ENGLISH[2]]
    assert (len(parts), parts[0].start, parts[-1].end) == (2, 10_000, 14_500)
    assert parts[0].end < parts[1].start and max(cue.cpl for cue in parts) <= 42


def test_a_script_without_spaces_is_laid_unchanged(lay, template):
    japanese = ["子供たちはバスで学校に行きます。", "祖母は毎日パンを焼きます。"]
    assert texts(lay(["".join(japanese)], template(ENGLISH[2::2]), "ja")) == japanese


def test_a_cue_keeps_the_place_and_the_italics_of_its_source(lay, template):
    document = template()
    source = replace(document.cues[2], position=8, spans=(Span(0, len(ENGLISH[2]), "italic"),))
    cue = lay(FRENCH, document.splice(2, 1, [source])).cues[2]
    assert (cue.position, cue.spans) == (8, (Span(0, len(FRENCH[2]), "italic"),))


def test_laying_again_keeps_what_was_typed(lay):
    corrected = by_hand.set_text(lay(FRENCH), 2, "Les enfants prennent le car.")
    assert texts(lay(FRENCH, corrected))[2] == "Les enfants prennent le car."


def test_the_source_is_exported_in_whole_sentences(template):
    document = template(
        ["He said that...", "...the bridge\nis shut. Go", "home, Dr.", "Who.", "[door slams]", "Who?"]
    )
    lines = ["He said that the bridge is shut.", "Go home, Dr. Who.", "[door slams]", "Who?"]
    assert translating.source_sentences(document).splitlines() == lines


def test_a_sentence_runs_on_under_a_sign(template):
    document = template(["He said that", "NO ENTRY", "it was shut."])
    document = document.splice(1, 1, [replace(document.cues[1], position=8)])
    assert translating.source_sentences(document) == "He said that it was shut.\nNO ENTRY\n"


@pytest.mark.parametrize("seed", range(4))
def test_any_words_come_out_whole_in_order_and_within_the_limits(lay, seed):
    rng, words = (
        random.Random(seed),
        [*" ".join(FRENCH).replace(" ?", "?").split(), "[rires]", "...", "«", "3,5"],
    )
    given = rng.choices(words, k=rng.choice([1, 8, 300]))
    laid = lay(["Oui", *given])
    assert [word for cue in laid.cues for word in cue.text.split() if word != "-"] == ["Oui", *given]
    assert all(cue.cpl <= 42 and len(cue.lines) <= 2 and cue.duration > 0 for cue in laid.cues)


def test_a_long_stretch_that_is_missing_does_not_derail_the_rest():
    vectors = np.random.default_rng(0).normal(size=(600, 1, 64)).astype(np.float32)
    kept = [*range(100), *range(350, 600)]
    matches = match_sentences(Side.of(vectors, [40] * 600), Side.of(vectors[kept], [40] * len(kept)))
    assert [match.source[0] for match in matches if match.is_sure] == kept
