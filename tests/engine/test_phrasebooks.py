"""The shipped phrasebooks, and the choices of forms that any table of substitutions may use."""

from pathlib import Path

import pytest

from subtool.core.errors import SubtoolError
from subtool.core.text.words import join_words, split_words
from subtool.engine.rewriting.edits import edited
from subtool.engine.rewriting.rewordings import unread_rewordings
from subtool.engine.rewriting.substitutions import listed_rewordings, read_table
from subtool.rules.guides import load_genre
from subtool.rules.languages import load_language

FOLDER = Path(__file__).parents[2] / "resources" / "phrasebooks"


@pytest.fixture(scope="module")
def books():
    return {code: read_table(FOLDER / f"{code}.txt") for code in ("en", "fr")}


def versions(said, table, code):
    words, language = split_words(said), load_language(code)
    return [join_words(edited(words, edit, language)) for edit in listed_rewordings(words, table, language)]


@pytest.mark.parametrize(
    ("code", "said", "shown"),
    [
        ("en", "They made the decision to stay.", "They decided to stay."),
        ("en", "So what we need to do is listen.", "So we need to listen."),
        ("en", "It was an extremely long day.", "It was a very long day."),
        ("fr", "Demain, on va ajouter une ligne.", "Demain, on ajoutera une ligne."),
        ("fr", "Ils vont le faire demain.", "Ils le feront demain."),
        ("fr", "Nous sommes en mesure d'agir.", "Nous pouvons agir."),
    ],
)
def test_a_phrase_is_put_in_the_form_that_was_said(books, code, said, shown):
    assert shown in versions(said, books[code], code)


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", "We're going to the station."),
        ("en", "We don't have to leave."),
        ("en", "It costs no more than 10."),
        ("en", "She was able to leave."),
        ("en", "It fell again and again and again."),
        ("fr", "Faisons beaucoup beaucoup mieux."),
        ("en", "Joe and I have never been there."),
        ("en", "It is a hell of a lot easier."),
        ("fr", "Je vais fermer."),
        ("fr", "Il va chercher son fils."),
        ("fr", "On va fermer la porte et partir."),
        ("fr", "Ce n'est pas parce que tu cries."),
    ],
)
def test_a_phrase_stays_where_it_means_something_else(books, code, said):
    assert versions(said, books[code], code) == []


def test_a_choice_of_forms_must_be_as_long_on_both_sides(tmp_path):
    (tmp_path / "en.txt").write_text("<make|makes|made> use of → <use|uses>", "utf-8")
    with pytest.raises(SubtoolError, match=r"line 1: .* as many forms"):
        read_table(tmp_path / "en.txt")


def unread(said, code="en", genre="magazine", bold=False):
    words = split_words(said)
    found = unread_rewordings(words, [range(len(words))], load_genre(genre), load_language(code), bold)
    return {(join_words(edited(words, edit, load_language(code))), edit.risky) for edit in found}


def test_only_a_plain_line_is_used_with_nobody_looking():
    assert unread("They made the decision to stay outside of the town.") == {
        ("They made the decision to stay outside the town.", False)
    }


def test_the_other_lines_are_offered_as_risky():
    assert unread("They made the decision to stay.", bold=True) == {("They decided to stay.", True)}


def test_a_genre_that_stays_close_to_the_words_keeps_its_phrases():
    assert unread("It's going to rain.", genre="cartoon") == set()


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", "Thank you all for coming."),
        ("en", "I don't know that he did it."),
        ("en", "Right now, it rains."),
        ("en", "The money is going to charity."),
        ("en", "Put the names in order for the teacher."),
        ("en", "Put the names in order to find her."),
        ("en", "I'm seeing someone."),
        ("en", "At the end of the day, the nurses lock the doors."),
        ("en", "It looks odd in the light of the moon."),
        ("en", "You go ahead and I follow."),
        ("en", "Turn right here."),
        ("fr", "Il m'avait bien entendu."),
        ("fr", "Elle va travailler à vélo."),
        ("fr", "On ferme tous les jours fériés."),
        ("en", "However, but it rains."),
        ("en", "Then we would not go."),
        ("fr", "Lorsque l'on part, on ferme."),
    ],
)
def test_no_plain_line_leaves_a_clumsy_sentence(code, said):
    assert unread(said, code) <= {("Lorsqu'on part, on ferme.", False)}
