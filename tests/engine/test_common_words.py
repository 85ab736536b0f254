"""A text's language is told by its commonest words, and never wrongly."""

import pytest

from subtool.engine.common_words import obvious_language

SPANISH = "El pueblo y los barcos de la costa no se ven en las noches, que es una pena con un mar del norte por medio. "
GALICIAN = "A vila e os barcos da costa non se ven nas noites, que é unha pena cun mar do norte polo medio para un día. "
ENGLISH = "It is not a town for you to be in, and that is the end of this talk with the crew who are home. "


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (SPANISH * 10, "es"),
        (ENGLISH * 10, "en"),
        (ENGLISH * 3, "en"),
        (ENGLISH, ""),
        (SPANISH * 3, ""),
        (GALICIAN * 10, ""),
        ((ENGLISH + SPANISH) * 10, ""),
        ((ENGLISH + "这不是你的城市。") * 10, ""),
    ],
    ids=[
        "Spanish",
        "English",
        "a minute of English",
        "short",
        "a minute of Spanish",
        "Galician",
        "two languages",
        "two scripts",
    ],
)
def test_only_a_clear_case_is_named(text, language):
    assert obvious_language(text) == language
