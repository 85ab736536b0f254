"""The shipped thesauri, before the proofreader has its say."""

import pytest

from subtool.core.text.words import join_words, split_words
from subtool.engine.rewriting.edits import edited
from subtool.engine.rewriting.thesaurus import thesaurus_edits
from subtool.rules.languages import load_language


def versions(said, code):
    words, language = split_words(said), load_language(code)
    return [join_words(edited(words, edit, language)) for edit in thesaurus_edits(words, language)]


@pytest.mark.parametrize(
    ("code", "said", "shown"),
    [
        ("en", "In spite of that, it rained.", "Despite that, it rained."),
        ("en", "It is, needless to say, late.", "It is late."),
        ("en", "Turn off the television.", "Turn off the TV."),
        ("fr", "Ils parlent d’endommager le mur.", "Ils parlent d’abîmer le mur."),
    ],
)
def test_a_phrase_takes_the_capital_marks_and_elision_of_its_place(code, said, shown):
    assert shown in versions(said, code)


def test_no_phrase_is_found_across_a_mark():
    assert versions("Who are you, know-all? It is kind, of you.", "en") == []


def test_a_language_with_no_thesaurus_has_no_edits():
    assert versions("Das ist eigentlich ganz einfach.", "de") == []
