import pytest

from subtool.core.text.words import join_words, split_words
from subtool.engine.wording.apply_edits import Shortening, apply_edits
from subtool.engine.wording.shorter import shorter_forms
from subtool.rules.languages import load_language


@pytest.mark.parametrize(
    ("language", "marked", "left"),
    [
        ("en", "{Well,} the bridge is safe.", "The bridge is safe."),
        ("en", "The bridge, {you know,} is safe.", "The bridge is safe."),
        ("en", "It is safe, {you know.}", "It is safe."),
        ("en", "It's cold, {you know?}", "It's cold."),
        ("en", "It was a {really} odd idea.", "It was an odd idea."),
        ("en", "If it rains, {well,} we stay.", "If it rains, we stay."),
        ("en", "One for Rob if I could, {just} hoping for news.", "One for Rob if I could, hoping for news."),
        (
            "fr",
            "Elle s'oppose {également -} cela a été dit - à la loi.",
            "Elle s'oppose - cela a été dit - à la loi.",
        ),
        ("fr", "Cette exigence, {elle} doit rester.", "Cette exigence doit rester."),
        ("fr", "Je n'ai, {pour ma part,} aucune raison.", "Je n'ai aucune raison."),
        ("fr", "Nous avons, {vous le savez, également} un plan.", "Nous avons un plan."),
        ("fr", "C'est le {très} ancien port.", "C'est l'ancien port."),
        ("fr", "Je pense que {vraiment} elle a tort.", "Je pense qu'elle a tort."),
        ("fr", "{Alors,} êtes-vous prêt ?", "Êtes-vous prêt ?"),
        ("fr", "{Et} keys() rend les clés.", "keys() rend les clés."),
        ("en", "{Well,} friend(s) are welcome.", "Friend(s) are welcome."),
        ("en", "{So} x is the width.", "x is the width."),
        ("en", "{So} x-rays are safe.", "X-rays are safe."),
        ("fr", "Ils ont de {magnifiques} fleurs.", None),
        ("fr", "C'est ce {très} énorme port.", None),
    ],
)
def test_what_a_cut_leaves_is_mended_or_the_cut_is_refused(language, marked, left):
    before, inside, _ = (split_words(part) for part in marked.replace("}", "{").split("{"))
    words = split_words(marked.replace("{", "").replace("}", ""))
    kept = apply_edits(
        words,
        range(len(words)),
        [Shortening(len(before), len(before) + len(inside))],
        load_language(language),
    )
    assert (kept and join_words(list(kept.values()))) == left


def test_cuts_on_both_sides_of_a_full_stop_leave_it():
    words = split_words("We left, you know. Well, they stayed.")
    kept = apply_edits(words, range(len(words)), [Shortening(2, 4), Shortening(4, 5)], load_language("en"))
    assert join_words(list(kept.values())) == "We left. They stayed."


@pytest.mark.parametrize(
    ("language", "said", "written"),
    [
        ("en", "We do not know.", "We don't know."),
        ("en", "Yes, I am.", "Yes, I am."),
        ("en", "I would if I could.", None),
        ("en", "We were all of the same opinion.", None),
        ("fr", "Le ballon finit dans le but de Neuer.", None),
        ("fr", "Il faut partager également les tâches.", None),
        ("en", "It is not only cheap.", "It's not only cheap."),
        ("en", "Keep the files in order to the end; his free will not yours.", None),
    ],
)
def test_shorter_forms_say_the_same(language, said, written):
    words, rules = split_words(said), load_language(language)
    found = []
    for shortening in sorted(
        shorter_forms(words, range(len(words)), rules), key=lambda shortening: shortening.start
    ):
        found += [shortening] * (not found or found[-1].stop <= shortening.start)
    assert join_words(list(apply_edits(words, range(len(words)), found, rules).values())) == (written or said)


@pytest.mark.parametrize(
    ("said", "goes"),
    [
        ("That is done. Okay. Now the roof.", True),
        ("Will you pay? Okay. I have no choice.", False),
        ("That is done. Okay? Now the roof.", False),
        ("- That is done. - Okay. - Now the roof.", False),
    ],
)
def test_an_okay_goes_only_where_it_answers_and_asks_nothing(said, goes):
    words = split_words(said)
    at = next(at for at, word in enumerate(words) if word.text.startswith("Okay"))
    assert bool(shorter_forms(words, range(at, at + 1), load_language("en"))) == goes
