"""The kinds of edit that `rewrite` never makes unseen."""

import pytest

from subtool.core.text.words import split_words
from subtool.engine.rewriting.blind_spots import is_a_blind_spot
from subtool.engine.wording.apply_edits import Shortening
from subtool.rules.languages import load_language


@pytest.mark.parametrize(
    ("said", "start", "stop", "text", "is_blind"),
    [
        ("His great, great grandfather came.", 1, 3, "", True),
        ("And very quick, just to ask.", 0, 5, "Quickly", True),
        ("Commissioner, dear colleagues, the law is good.", 1, 3, "", True),
        ("It passed, so we go on.", 2, 3, "", True),
        ("It is a long and sad story.", 4, 5, "", True),
        ("I witness that we care.", 2, 3, "", True),
        ("We write a new piece of code.", 4, 6, "", True),
        ("We keep the faith which is ours.", 4, 7, "", True),
        ("I just have to ask.", 1, 2, "", True),
        ("Today, it is worse.", 0, 1, "", True),
        ("Ladies and gentlemen, we care.", 0, 2, "", True),
        ("It was kind of late.", 2, 4, "", False),
        ("Of course, we care.", 0, 2, "", False),
        ("And we care.", 0, 1, "", False),
        ("We will do it properly.", 4, 5, "", False),
        ("Well, purchase it, then.", 1, 2, "buy", False),
    ],
)
def test_what_the_proofreader_misjudges_is_left_to_a_person(said, start, stop, text, is_blind):
    edit = Shortening(start, stop, text=text)
    assert is_a_blind_spot(split_words(said), edit, load_language("en")) == is_blind
