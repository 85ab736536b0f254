"""The shipped phrasebooks, and the choices of forms that any table of substitutions may use."""

from pathlib import Path

import pytest

from subtool.core.errors import SubtoolError
from subtool.core.text.words import join_words, split_words
from subtool.engine.rewriting.edits import edited
from subtool.engine.rewriting.rewordings import unread_rewordings
from subtool.engine.rewriting.substitutions import listed_rewordings, read_table
from subtool.engine.wording.shorter import shorter_forms
from subtool.rules.guides import load_genre
from subtool.rules.languages import load_language

FOLDER = Path(__file__).parents[2] / "resources" / "phrasebooks"
MUST_STAY = (Path(__file__).parents[1] / "data" / "must-stay.tsv").read_text("utf-8").splitlines()[1:]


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
        ("fr", "Je vois qu'un certain nombre de pays hésitent.", "Je vois que plusieurs pays hésitent."),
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
        ("fr", "Il a agi, écouté, fait en sorte de plaire."),
        ("fr", "Il faut les combattre de façon générale."),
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


@pytest.mark.parametrize(("code", "said"), [line.split("\t") for line in MUST_STAY])
def test_nothing_unread_touches_a_sentence_that_it_would_spoil(code, said):
    words = split_words(said)
    assert unread(said, code) == set()
    assert shorter_forms(words, range(len(words)), load_language(code)) == []


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("en", "It takes 300 milliseconds to a second."),
        ("en", "We ran 5 kilometres, then 10 kilometres."),
        ("fr", "Fermé de 22 heures à 6 heures."),
        ("fr", "Il fait de 5 degrés à 9 degrés Celsius."),
    ],
)
def test_no_line_puts_a_symbol_beside_a_unit_in_words(books, code, said):
    assert versions(said, books[code], code) == []


@pytest.mark.parametrize(
    ("code", "said", "shown"),
    [
        ("en", "They're going to close the road.", "They'll close the road."),
        ("en", "Sales rose in the first quarter.", "Sales rose in Q1."),
        ("en", "It lasted for more than 20 years.", "It lasted for over 20 years."),
        ("en", "It takes 100 to 500 milliseconds.", "It takes 100 to 500 ms."),
        ("en", "The road is going to be shut.", "The road will be shut."),
        ("en", "He sold the car in order to pay.", "He sold the car to pay."),
        ("en", "A lot of people came.", "Many people came."),
        ("en", "What we do is we listen.", "We listen."),
        ("en", "I'm really, really looking forward to it.", "I'm really looking forward to it."),
        ("fr", "Lorsque l'on part, on ferme.", "Lorsqu'on part, on ferme."),
        ("fr", "Ça va permettre de partir.", "Ça permettra de partir."),
        ("fr", "Le train part à 6 heures.", "Le train part à 6 h."),
        ("fr", "Il court afin de maigrir.", "Il court pour maigrir."),
        ("fr", "Je veux vraiment vraiment partir.", "Je veux vraiment partir."),
    ],
)
def test_a_plain_line_is_used_where_its_conditions_hold(code, said, shown):
    assert unread(said, code) == {(shown, False)}
