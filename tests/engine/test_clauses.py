"""Breaks follow the sentence's phrases and clauses."""

import pytest

from subtool.core.progress import silent
from subtool.core.text.words import join_words, split_words
from subtool.engine.generate import generate
from subtool.engine.search.roles import roles
from subtool.engine.wording.apply_edits import Shortening, apply_edits
from subtool.engine.wording.patterns import gaps_at
from subtool.rules.guides import load_guide
from subtool.rules.languages import load_language


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Things are only going ~ to improve | after the winter."),
        ("en", "The wall has already ~ been mended | by the council."),
        ("en", "We are seizing the commercial ~ opportunities | that we have."),
        ("en", "It is a constantly ~ evolving answer | to your question."),
        ("en", "Sales were six billion | up from four, and we gave ~ them away."),
        ("en", "They knocked the wall ~ down | after the storm."),
        ("fr", "Les ménages | qui ont déjà ~ déposé un dossier"),
        ("fr", "La vérité, c’est que vous ~ n’avez rien fait | pour eux."),
        ("fr", "La transition ne se fera ~ pas | contre les pêcheurs."),
        ("fr", "Nous saisirons | le conseil ~ constitutionnel | dès demain."),
    ],
)
def test_the_model_finds_tight_gaps_tighter_than_free_ones(models, language, text):
    pieces = text.split()
    words = split_words(" ".join(piece for piece in pieces if piece not in "~|"))
    (gaps,) = models.segmenter("auto", silent).score([words], 42, load_language(language), silent)
    marks = [(at, piece) for at, piece in enumerate(pieces) if piece in "~|"]
    faults = [(gaps.line_faults[at - number - 1], piece) for number, (at, piece) in enumerate(marks)]
    assert [piece for _, piece in sorted(faults, reverse=True)] == sorted(
        (piece for _, piece in marks), reverse=True
    )


def test_a_pattern_sees_whole_words_and_no_gap_with_a_mark():
    words = split_words("He will, go. Goodwill go and will gold or will go")
    assert gaps_at(("will # go",), words, load_language("en")) == [9]


def _roles(text, models):
    words, language = split_words(text), load_language("en")
    (gaps,) = models.segmenter("auto", silent).score([words], 42, language, silent)
    return {word.text: role for word, role in zip(words, roles(words, gaps, language, 42), strict=False)}


def test_a_clause_that_opens_with_no_comma_is_barely_begun_after_its_subject(models):
    found = _roles("The boats came back in the spring and our crews mended every one of their nets.", models)
    assert found["mended"].begun.other == found["and"].place
    assert found["mended"].begun.chance > 0.3 > max(found["and"].begun.chance, found["nets."].begun.chance)


@pytest.mark.parametrize("pace", [15, 17, 19])
def test_no_caption_ends_on_the_word_before_an_aside(spoken, models, pace):
    text = "Je salue le travail de toutes les équipes de la mairie qui, depuis le début de l'hiver, dégagent nos routes."
    document = spoken(text, pace, language="fr", wording="clean", guide=load_guide("french-tv"))
    assert [cue.text for cue in generate(document, models, silent).cues if cue.text.endswith("qui,")] == []


@pytest.mark.parametrize("pace", [15, 17, 19])
def test_no_caption_ends_just_after_the_next_clause_s_subject(spoken, models, pace):
    text = "Je le dis comme je le pense, cette taxe est injuste pour ceux qui n'ont pas d'autre choix."
    document = spoken(text, pace, language="fr", wording="clean", guide=load_guide("french-tv"))
    assert [cue.text for cue in generate(document, models, silent).cues if cue.text.endswith("taxe")] == []


def test_two_clauses_keep_a_comma_when_the_aside_between_them_goes():
    words = split_words("Je ne suis candidat à rien, je vous rassure, j'essaie d'être utile.")
    kept = apply_edits(words, range(len(words)), [Shortening(6, 9)], load_language("fr"))
    assert join_words(list(kept.values())) == "Je ne suis candidat à rien, j'essaie d'être utile."


def _lines(spoken, models, text):
    document = spoken(text, 13, language="fr", wording="clean", guide=load_guide("french-tv"))
    return [line for cue in generate(document, models, silent).cues for line in cue.lines]


def test_a_long_word_stands_alone_before_a_noun_is_parted_from_its_adjective(spoken, models):
    lines = _lines(spoken, models, "Nous le prolongerons, si des restrictions sanitaires s'imposaient.")
    assert any("restrictions sanitaires" in line for line in lines)


def test_a_line_that_finishes_a_sentence_does_not_go_on_to_another(spoken, models):
    text = "La concertation est encore une fois dans les mains du ministre de l'Intérieur. Bonjour."
    assert _lines(spoken, models, text)[-1] == "Bonjour."
