from subtool.core.progress import silent
from subtool.core.text.words import join_words, split_words
from subtool.engine.punctuation import restore
from subtool.engine.punctuation.network import CAPITAL, UPPER
from subtool.rules.languages import load_language


def test_only_what_may_be_an_acronym_is_written_in_capitals(monkeypatch):
    words = split_words("mais la campagne de la sncf " * 8)
    monkeypatch.setattr(restore, "_labels", lambda seen, *_: ([0] * len(seen), [UPPER] * len(seen)))
    written = restore.punctuated(words, load_language("fr"), None, silent)
    assert [word.text for word in written[6:12]] == ["mais", "la", "campagne", "de", "la", "SNCF"]


def test_a_plural_acronym_keeps_its_small_s(monkeypatch):
    monkeypatch.setattr(restore, "_labels", lambda seen, *_: ([0] * len(seen), [CAPITAL] * len(seen)))
    written = restore.punctuated(split_words("more ipos " * 20), load_language("en"), None, silent)
    assert written[1].text == "IPOs"


def test_a_filled_pause_changes_no_mark(models):
    said = "we sailed on friday and the weather held until the evening then we had to turn back " * 3

    def marked(text):
        words = restore.punctuated(split_words(text), load_language("en"), models, silent)
        return [word.text for word in words if word.text != "um"]

    assert marked(said.replace("the weather", "the um weather")) == marked(said)


def test_a_short_opening_phrase_is_no_sentence_of_its_own(monkeypatch):
    said = "sales rose in may we expect more and in june we sell it works in may " * 3
    stops = [2 * (word in ("rose", "may", "more", "june", "sell")) for word in said.split()]
    monkeypatch.setattr(restore, "_labels", lambda seen, *_: (stops, [0] * len(seen)))
    written = restore.punctuated(split_words(said), load_language("en"), None, silent)
    assert (
        join_words(written[:16])
        == "Sales rose. In may, we expect more. And in june, we sell. It works in may."
    )
