import random

import pytest

from subtool.core.progress import silent
from subtool.core.text.words import bare, join_words, split_words, spread_times
from subtool.engine.wording.clean import clean
from subtool.rules.languages import load_language


@pytest.fixture
def cleaned(models):
    def run(said, language="en"):
        return join_words(list(clean(split_words(said), load_language(language), models, silent).values()))

    return run


@pytest.mark.parametrize(
    ("language", "said", "written"),
    [
        ("en", "Um, I I think the the plan is, uh, fine.", "I think the plan is fine."),
        ("en", "We need to, we need to go n- now.", "We need to go now."),
        ("en", "It was a, uh, awful day, um.", "It was an awful day."),
        (
            "en",
            "We saw growth in, in India and want to, to add more.",
            "We saw growth in India and want to add more.",
        ),
        (
            "en",
            "Vitamin A, uh, is good, and so is option a, um, in theory.",
            "Vitamin A is good, and so is option a in theory.",
        ),
        ("fr", "Euh, je je pense que, euh, il a tort.", "Je pense qu'il a tort."),
        ("fr", "C'est c'est le le p- port.", "C'est le port."),
        ("fr", "Ben oui, et puis ben on est partis.", "Oui, et puis on est partis."),
        ("fr", "Ils ont abattu le dictateur Ben Ali.", "Ils ont abattu le dictateur Ben Ali."),
        ("en", "We always always lock the gate.", "We always lock the gate."),
        (
            "en",
            "It is a deal which we, which we, which we're proud of.",
            "It is a deal which we're proud of.",
        ),
        ("en", "I just want to to add one thing.", "I just want to add one thing."),
        ("en", "It is a kind of different, different car.", "It is a kind of different car."),
        ("en", "It is one of the, one of those products.", "It is one of those products."),
        ("en", "We need a better pl- a new roof.", "We need a new roof."),
        ("fr", "Le bus qui traverse le quar-, qui passe ici.", "Le bus qui passe ici."),
        ("en", "So--so we--we're done, but it is so-so.", "So we're done, but it is so-so."),
        ("en", "So sound works, but it's very--it's very basic.", "So sound works, but it's very basic."),
        ("en", "It is linked with the... ehm abusive practices.", "It is linked with the abusive practices."),
        ("en", "We went to, um... Paris last year.", "We went to Paris last year."),
        ("en", "He left—nobody knew why.", "He left—nobody knew why."),
        ("en", "Well, I think, uh… Hey Jerry, it is me.", "Well, I think… Hey Jerry, it is me."),
        ("en", "Can you, uh, you know just give us an update?", "Can you just give us an update?"),
        ("fr", "Nous avons été, euh… Mais ce n'est rien.", "Nous avons été… Mais ce n'est rien."),
        ("en", "We have to… This is important for us.", "This is important for us."),
        ("en", "They al also sell bread.", "They also sell bread."),
        ("en", "It was, you know, a hard winter.", "It was a hard winter."),
        ("en", "Last year, I, I moved to Leeds.", "Last year, I moved to Leeds."),
        ("en", "When it froze, we, we stayed in.", "When it froze, we stayed in."),
        ("en", "I… I think there's… there's a leak.", "I think there's a leak."),
        ("en", "We don't, we don't sell it.", "We don't sell it."),
        ("en", "so we we went to the to the shop", "so we went to the shop"),
        ("en", "Um. uh, we left.", "We left."),
        ("en", "We hired 5 um drivers in 2019, um, in Leeds.", "We hired 5 drivers in 2019 in Leeds."),
        ("fr", "Il manque de, de, d'argent pour le, la cantine.", "Il manque d'argent pour la cantine."),
        ("fr", "on a on a fermé la la porte", "on a fermé la porte"),
        ("en", "We spent hours with um with the men.", "We spent hours with the men."),
        ("en", "That is why I put the, um… We have a plan.", "That is why I put the… We have a plan."),
        ("de", "Er kommt, äh, um acht.", "Er kommt um acht."),
    ],
)
def test_fillers_stutters_and_false_starts_go(cleaned, language, said, written):
    assert cleaned(said, language) == written


@pytest.mark.parametrize(
    ("language", "said"),
    [
        (
            "fr",
            "Alors que depuis que le pont est ouvert, quand on a une crue, on ne constate plus de retard.",
        ),
        ("en", "She had had enough, and I know that that is true."),
        ("en", "They took him to the ER, and it went on and on and on."),
        ("en", "After World War I, I think, pre- and post-war prices were very, very different."),
        ("en", "They gave in in the end, and the music I listen to to relax is what I pay for for fun."),
        ("en", "That's who we are, we are a family. Whatever it is, it is not mine. Who are we, we ask."),
        ("en", "Uh huh. Did you take it? Uh, uh. Ask Mr. Um about short- to short-term loans."),
        ("en", "Call nine nine nine. No, no, no."),
        ("en", "If we win, we win. I told you you would."),
        ("fr", "Nous nous levons tôt, et vous vous couchez tard."),
        ("fr", "Et nous ne nous contentons pas de promesses."),
        ("fr", "Est ce que ce texte a déjà été voté ?"),
        ("fr", "Je passe la liste à ma fonction, ma fonction fait une copie."),
        ("fr", "Ils voudraient que, pour les suivre, nous changions de cap."),
        ("fr", "Il a rougi en en parlant."),
        ("de", "Er kommt um acht, die die wir kennen auch."),
        ("pt", "Era um dia de sol."),
        ("en", "You know the answer, and I mean every word."),
        ("en", "We need rain, we need sun, we need luck."),
        ("en", "Stop! Stop! Thank you. Thank you."),
        ("en", "♪ I, I, I will wait for you ♪"),
        ("fr", "C'est très, très loin. Non, non, non."),
        ("fr", "Nous voulons la paix, nous voulons la justice."),
    ],
)
def test_what_only_looks_like_a_stumble_stays(cleaned, language, said):
    assert cleaned(said, language) == said


@pytest.mark.parametrize(
    "said",
    [
        "The keeper came from Berlin and he told us about his work for many hours. He said: Ich komme um acht "
        "Uhr, er ist schon da. Then he left for the night. She is Portuguese and said um dia. The gap is 5 mm "
        "wide, or 5 um, to err is human.",
        "My landlady always says er schläft noch when I ring. The coating is only 25 um deep.",
    ],
)
def test_words_of_another_language_and_micrometres_stay(cleaned, said):
    assert cleaned(said) == said


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", "The ferry leaves on Friday, sorry, on Saturday."),
        ("en", "Take the north, I mean the south, road."),
        ("en", "It weighs sixteen, sixty kilos."),
        ("en", "Prices rose, no, fell."),
        ("fr", "Le bac part jeudi, pardon, vendredi."),
        ("fr", "Il pèse six, dix kilos."),
    ],
)
def test_an_announced_correction_or_one_of_a_number_stays_whole(cleaned, language, said):
    assert cleaned(said, language) == said


def test_a_repeat_by_another_speaker_stays(cleaned):
    assert cleaned("- We went to the\n- to the harbour.") == "We went to the to the harbour."


def test_a_change_of_speaker_outlives_a_pause(models):
    kept = clean(split_words("- Ready?\n- Um. Yes."), load_language("en"), models, silent)
    assert [(word.text, word.turn) for word in kept.values()] == [("Ready?", True), ("Yes.", True)]


def test_a_stumble_is_found_anywhere_in_a_sentence_longer_than_the_model_reads(cleaned):
    fluent = " and ".join(["we took the boat to the island", "they walked along the shore"] * 12)
    assert cleaned(fluent.replace("the boat", "the the boat")) == fluent


def test_no_number_or_negation_is_lost_from_any_jumble(cleaned):
    rng, facts = random.Random(0), {"not", "never", "don't", "five", "fifty", "12"}
    pool = [*sorted(facts), "we", "we,", "the", "the,", "uh,", "go", "to", "I", "you know,", "sorry,", "th-"]
    for _ in range(60):
        said = " ".join(rng.choices(pool, k=12))
        assert facts & set(map(bare, cleaned(said).split())) == facts & set(map(bare, said.split()))


@pytest.mark.parametrize("said", ["It is… Well, you saw it.", "I don't… You decide.", "But I… Never mind."])
def test_an_opening_that_says_something_stays_though_it_trails_off(cleaned, said):
    assert cleaned(said) == said


@pytest.mark.parametrize(
    ("opener", "silence", "written"),
    [("So", 2500, "Do you agree?"), ("So", 500, "So do you agree?"), ("But", 2500, "But do you agree?")],
)
def test_an_empty_opener_goes_before_a_long_silence(models, opener, silence, written):
    first, *others = split_words(f"{opener} do you agree?")
    words = [first.at(0, 200), *spread_times(others, 200 + silence, 1000 + silence)]
    assert join_words(list(clean(words, load_language("en"), models, silent).values())) == written
