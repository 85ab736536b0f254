import random
import re
from dataclasses import replace
from decimal import Decimal

import pytest
from num2words import num2words

from subtool.core.model.guide import Guide
from subtool.core.style.house import HouseStyle
from subtool.core.style.typography import with_currency_sign
from subtool.core.text.words import join_words, split_words, spread_times
from subtool.rules.languages import load_language


def restyled(said, language="en", terms=(), **keys):
    style = HouseStyle(Guide("house", **keys), load_language(language), terms)
    return list(style.restyle(split_words(said)).values())


def shown(said, language="en", terms=(), **keys):
    """With ~ for a no-break space."""
    return join_words(restyled(said, language, terms, **keys)).replace("\xa0", "~")


def cases(table):
    return [tuple(line.split(" → ")) for line in table.strip().splitlines()]


ENGLISH = """
We sold ten cars and eleven vans. → We sold ten cars and 11 vans.
It holds eleven thousand one hundred and fifty five seats. → It holds 11,155 seats.
About two thousand, five hundred came. → About 2,500 came.
In two thousand, five hundred people died. → In 2000, 500 people died.
We raised a hundred and twelve billion. → We raised 112 billion.
It was two million three hundred thousand. → It was 2,300,000.
It was thirty billion dollars in twenty twenty, seventy billion dollars now. → It was $30 billion in 2020, $70 billion now.
They earn two dollars and three cents, not a dollar fifty nine. → They earn $2.03, not $1.59.
I had ten dollars twenty years ago. → I had $10 20 years ago.
It is a hundred million dollar deal. → It is a $100 million deal.
It cost five euros, or twenty pounds. → It cost €5, or 20 pounds.
Sales rose twenty-five per cent. → Sales rose 25%.
It is up point five percent, to one point oh five billion. → It is up 0.5%, to 1.05 billion.
We made two and a half billion in two and a half years. → We made 2.5 billion in two and a half years.
It ran from forty five to 47%. → It ran from 45 to 47%.
It takes six or twelve months. → It takes 6 or 12 months.
It costs ten to twenty million dollars. → It costs $10 to $20 million.
It is between two hundred and three hundred. → It is between 200 and 300.
It is between a hundred and fifty and two hundred. → It is between 150 and 200.
It grew five, six percent. → It grew 5, 6%.
Give this one to twelve people. → Give this one to 12 people.
Born in nineteen oh five, he died in nineteen eighty-four. → Born in 1905, he died in 1984.
It was two thousand and twenty one's best. → It was 2021's best.
It began in the nineteen eighties. → It began in the 1980s.
It fell from Q3 two thousand nineteen. → It fell from Q3 2019.
We met in 2020 , and parted . → We met in 2020, and parted.
As of june thirty twenty twenty we had none. → As of june 30 2020 we had none.
Our twenty twenty first quarter was good. → Our 2020 first quarter was good.
It is our seventy fifth year and my third. → It is our 75th year and my third.
We meet on June fifth, or on the second of May. → We meet on June 5th, or on the 2nd of May.
We meet at ten thirty a m or five p m. → We meet at 10:30 a.m. or 5 p.m.
Come at nine fifteen tomorrow. → Come at 9:15 tomorrow.
We opened in 2012. I booked a table for twelve. → We opened in 2012. I booked a table for 12.
We had 6 wars in 6 years. It took 5 and a half months. → We had six wars in six years. It took five and a half months.
We swap k and v. K is the key. → We swap k and v. K is the key.
Turn to page seven. → Turn to page 7.
She is a twenty-five-year-old nurse. → She is a 25-year-old nurse.
We sell the two ninety six G T B. → We sell the 296 GTB.
Dial zero eight seven seven one, in one two three four steps. → Dial 08771, in one two three four steps.
We made €80,000,000, then €4,271,000,000, not €1,500,031,000. → We made €80 million, then €4.271 billion, not €1,500,031,000.
There are 1,000,000 users and 50000 people in zip 90200 today. → There are 1 million users and 50,000 people in zip 90200 today.
There are 3 reasons. 2 of them matter. → There are three reasons. Two of them matter.
It takes 2 to 3 weeks. → It takes two to three weeks.
The e b i t d a margin rose in q four. → The EBITDA margin rose in Q4.
We do m and a at K K R I think. → We do M&A at KKR I think.
He is a C E O with a g d p plan. → He is a CEO with a GDP plan.
Our K P Is and the s e c's rules. → Our KPIs and the SEC's rules.
Our ebitda rose in fy twenty one. → Our EBITDA rose in FY21.
The U. S. army left the U. K. It saw the U. N too. → The US army left the UK. It saw the UN too.
We work twenty four seven on covid nineteen. → We work 24/7 on COVID-19.
It rose. then i left,and so on. → It rose. Then I left, and so on.
"""
FRENCH = """
Ils sont dix, et nous soixante et onze. → Ils sont dix, et nous 71.
Il y en a quatre-vingt-dix pour cent. → Il y en a 90~%.
C'est sûr à cent pour cent, ou à un pour cent. → C'est sûr à 100~%, ou à 1~%.
On compte dix pour cent mille habitants. → On compte 10 pour 100~000 habitants.
Cela fait trois virgule cinq milliards d'euros. → Cela fait 3,5 milliards d'euros.
En deux mille vingt et un, deux mille cinq cents emplois. → En 2021, 2~500 emplois.
Il est né en mille neuf cent dix-huit. → Il est né en 1918.
Il faut de huit à douze ans, et un à deux pour cent. → Il faut de 8 à 12 ans, et 1 à 2~%.
Venez le premier mai ou le deux juin à quatorze heures trente. → Venez le 1er mai ou le 2 juin à 14~h~30.
C'est la vingt et unième fois au dix-neuvième siècle. → C'est la 21e fois au XIXe siècle.
C'est un quatorze juillet. → C'est un 14 juillet.
De 45€ à 9 000 euros, soit vingt euros ou un euro. → De 45~€ à 9 000 €, soit 20 € ou un euro.
Cela monte de soixante pour cent sur une semaine. → Cela monte de 60~% sur une semaine.
Il y a 3 raisons pour la 2ème loi. → Il y a trois raisons pour la 2e loi.
Il y a la s n c f et le p i b. → Il y a la SNCF et le PIB.
Quoi? Il dit: «5% à 10:30»! → Quoi~? Il dit~: «~5~% à 10:30~»~!
"""


@pytest.mark.parametrize(("said", "written"), cases(ENGLISH))
def test_english_is_written_in_the_house_style(said, written):
    assert shown(said) == written


@pytest.mark.parametrize(("said", "written"), cases(FRENCH))
def test_french_is_written_in_the_house_style(said, written):
    assert shown(said, "fr") == written


@pytest.mark.parametrize(("language", "table"), [("en", ENGLISH), ("fr", FRENCH)])
def test_what_is_in_the_house_style_stays_as_it_is(language, table):
    written = [text for _, text in cases(table)]
    assert [shown(text.replace("~", "\xa0"), language) for text in written] == written


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", "A few hundred came, and half a million stayed, a twelfth of them."),
        ("en", "Formula One and Ocean's Eleven beat The Six Million Dollar Man."),
        ("en", "Apollo 8 flies, and version 2 works, on 5 km or 8 bits."),
        ("en", "At that point two men left at the eleventh hour."),
        ("en", "Which one am I? I I think a a lot of x y pairs."),
        ("en", "J. K. Rowling uses java.util.Map, e.g. at www.a.com, etc. and so on."),
        ("en", '"Why?" he said. Well... nothing. [laughs]'),
        ("fr", "Un appartement neuf, une fois, un million de fois, quelques pour cent."),
        ("fr", "Il y a un an, il n y a rien eu. Ah ! mon ami. Où ? dit-il."),
        ("fr", "Tapez `if x: y`, puis s[1:] et print(a,b) ici."),
        ("fr", "Il y a 27 euro députés. En 2002 euros et francs se côtoient."),
        ("de", "Am 3. mai kamen zwanzig."),
    ],
)
def test_names_idioms_and_guesses_stay_as_they_were_said(language, said):
    assert [(word.text, word.unsure) for word in restyled(said, language)] == [
        (word.text, False) for word in split_words(said)
    ]


@pytest.mark.parametrize(
    ("language", "said", "doubt"),
    [
        ("en", "It went to two fifty last year.", "two fifty"),
        ("en", "We saw two to three hundred people.", "two three hundred"),
        ("en", "Two, three hundred million dollars.", "Two, three hundred million dollars."),
        ("en", "It takes fifteen twenty minutes.", "fifteen twenty"),
        ("en", "It grew twenty twenty five percent.", "twenty twenty five"),
        ("en", "It is a thirty second clip.", "thirty second"),
        ("en", "We thank twenty first responders.", "twenty first"),
        ("en", "We teach twenty six-year-old boys.", "twenty six-year-old"),
        ("en", "At one point two people left.", "one point two"),
        ("en", "It cost two million five in all.", "two million five"),
        ("fr", "En deux mille un homme est venu.", "deux mille un"),
        ("fr", "Il faut vingt à trente mille euros.", "vingt trente mille"),
        ("fr", "Cela coûte cinquante cents ici.", "cinquante cents"),
    ],
)
def test_a_number_that_could_be_read_two_ways_is_left_and_marked_unsure(language, said, doubt):
    words = restyled(said, language)
    assert (join_words(words), join_words([word for word in words if word.unsure])[-len(doubt) :]) == (
        said,
        doubt,
    )


@pytest.mark.parametrize(
    ("keys", "said", "written"),
    [
        ({"words_up_to": 0}, "We have two dogs.", "We have 2 dogs."),
        ({"words_up_to": 20}, "We have 12 dogs.", "We have twelve dogs."),
        ({"opening_number_in_words": True}, "Forty came, then forty.", "Forty came, then 40."),
        ({"percent_sign": False}, "Up six per cent.", "Up 6 per cent."),
        ({"currency_signs": False}, "Pay six dollars.", "Pay 6 dollars."),
        ({"time_style": "9.30am"}, "At seven thirty p m.", "At 7.30pm."),
        ({"ellipsis": "…"}, "Well... no.", "Well… no."),
    ],
)
def test_the_guide_holds_the_rules(keys, said, written):
    assert shown(said, **keys) == written


def test_a_term_keeps_its_currency_in_words():
    language = replace(load_language("fr"), terms=frozenset({"100 dollars au soleil"}))
    assert with_currency_sign(split_words("Voyez 100 dollars au soleil."), 2, language) == "dollars"


def test_a_guide_may_keep_french_currencies_in_words():
    assert shown("Il paie 20 euros.", "fr", currency_signs=False) == "Il paie 20 euros."


def test_speech_in_straight_quotes_gets_french_spacing():
    assert shown('Il dit "pourquoi?" aux élu(es)!', "fr") == 'Il dit "pourquoi~?" aux élu(es)~!'
    assert shown('Il dit "voici: un test" au directeur(trice)!', "fr").count("~") == 2


def test_a_guide_may_do_without_french_spacing():
    assert shown("Quoi?", "fr", spaced_marks=False) == "Quoi?"


def test_the_word_list_says_how_letters_are_joined_and_what_is_a_name():
    said = "We sell i o t and a b c at twelve south."
    assert shown(said, terms=["IoT", "ABC", "Twelve South"]) == "We sell IoT and ABC at twelve south."


def test_restyled_words_keep_the_times_of_those_that_were_said():
    said = spread_times(split_words("Pay two billion dollars now."), 0, 2900)
    styled = HouseStyle(Guide("house"), load_language("en")).restyle(said)
    assert [(word.text, word.start, word.end) for word in styled.values()][1:3] == [
        ("$2", said[1].start, said[2].end),
        ("billion", said[3].start, said[3].end),
    ]


def test_a_number_is_not_joined_across_speakers():
    assert shown("- I am twenty\n- five of us") == "I am 20 five of us"


def test_a_long_silence_inside_a_number_is_a_doubt():
    twenty, five = split_words("twenty five")
    styled = HouseStyle(Guide("house"), load_language("en")).restyle([twenty.at(0, 400), five.at(3000, 3400)])
    assert [(word.text, word.unsure) for word in styled.values()] == [("twenty", True), ("five", True)]


SCALES = {"million": 10**6, "billion": 10**9, "milliard": 10**9}
FRAMES = {
    "en": ["We counted {} there.", "It is {} percent.", "It cost {} dollars.", "They had {} cars."],
    "fr": ["On en compte {}.", "Cela fait {} pour cent.", "Cela coûte {} euros.", "Il reste {} voitures."],
}


def value(text, language):
    """Of the one number in figures that a text has."""
    [(figures, scale)] = re.findall(r"(\d[\d,.~]*\d|\d)(?: (million|billion|milliard))?", text)
    plain = figures.replace(",", "") if language == "en" else figures.replace("~", "").replace(",", ".")
    return Decimal(plain) * SCALES.get(scale, 1)


def random_number(rng):
    digits = rng.randint(2, 11)
    number = Decimal(rng.randrange(11, 10**digits))
    if digits < 4 and rng.random() < 0.4:
        return number + Decimal(rng.randrange(1, 100)) / 100
    return max(round(number, -rng.randrange(digits)), Decimal(11)) + 0


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_number_changes_its_value(language):
    rng, written = random.Random(4), 0
    for _ in range(1000):
        number = random_number(rng)
        spelt = num2words(int(number) if number % 1 == 0 else float(number), lang=language)
        spelt = rng.choice([spelt, spelt.replace("-", " "), spelt.replace(",", "")])
        said = rng.choice(FRAMES[language]).format(spelt)
        if (text := shown(said, language)) != said:
            assert value(text, language) == number, (said, text)
            written += 1
    assert written > 950


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_year_or_rank_changes_its_value(language):
    year, rank = {
        "en": ("It was in {}.", "It is the {} time."),
        "fr": ("C'était en {}.", "C'est le {} jour."),
    }[language]
    said = {
        year.format(num2words(number, lang=language, to="year")): number for number in range(1300, 2100, 7)
    }
    said |= {
        rank.format(num2words(number, lang=language, to="ordinal")): number for number in range(23, 200, 10)
    }
    assert {text: value(shown(text, language), language) for text in said} == said
