"""A language's rules. Words are as `words.bare` gives them; docs/languages.md has the fields."""

from dataclasses import dataclass, field

Words = frozenset[str]
Places = tuple[str, ...]  # regular expressions for the words around something, which is itself `#`
_NOTHING = "(?!)"  # a pattern that matches no text


@dataclass(frozen=True, slots=True)
class Rewrite:
    """`words` become `becomes` where the words before and after match their regular expressions."""

    words: str
    becomes: str = ""
    before: str = ""
    after: str = ""


@dataclass(frozen=True, slots=True)
class Numerals:
    """How numbers are said and written. en.toml and fr.toml say what each field is for."""

    multipliers: Words = frozenset()
    scales: Words = frozenset()
    zeros: Words = frozenset()
    one: str = ""
    indefinite: str = ""
    articles: Words = frozenset()
    article_after: Words = frozenset()
    conjunction: str = ""
    joined_by_conjunction: str = _NOTHING
    point: str = ""
    halves: Words = frozenset()
    ordinal: str = _NOTHING
    decades: dict[str, int] = field(default_factory=dict)
    compounds: Words = frozenset()
    range_opener: str = ""
    ratios: Words = frozenset()
    percent: Words = frozenset()
    currencies: dict[str, str] = field(default_factory=dict)
    cents: Words = frozenset()
    hours: Words = frozenset()
    day_halves: Words = frozenset()
    idioms: Words = frozenset()
    doubtful: str = _NOTHING

    rising_scales: tuple[str, ...] = ()
    thousands: str = ","
    decimal_mark: str = "."
    percent_sign: str = "%"
    hour_mark: str = ":"
    ordinal_endings: dict[str, str] = field(default_factory=dict)

    labels: Places = ()
    names: Places = ()
    counted: Places = ()
    amounts: Places = ()
    years: Places = ()
    early_years: Places = ()
    bare_years: Places = ()
    days: Places = ()
    dates: Places = ()
    ranks: Places = ()
    sure_ranks: Places = ()
    roman: Places = ()
    times: Places = ()
    clock_openers: Places = ()
    codes: Places = ()
    codes_only: Places = ()
    prices: Places = ()
    rates: Places = ()
    halved: Places = ()
    attributive: Places = ()
    vague: Places = ()
    fractions: Places = ()
    numerators: Places = ()
    pronouns: Places = ()
    partial: Places = ()
    open_ranges: Places = ()
    not_points: Places = ()
    doubtful_points: Places = ()
    sure_articles: Places = ()

    @property
    def links(self) -> Words:
        """The words inside a number that are not numbers."""
        return self.articles | {self.conjunction, self.point}


@dataclass(frozen=True, slots=True)
class Spelling:
    """How letters that are said one by one are joined. en.toml says what each field is for."""

    letter_words: Words = frozenset()
    opening_words: dict[str, Places] = field(default_factory=dict)
    closing_words: dict[str, Places] = field(default_factory=dict)
    ampersand: str = "&"
    acronyms: Words = frozenset()
    also_words: Words = frozenset()
    not_spelt: dict[str, Places] = field(default_factory=dict)
    prefixes: Words = frozenset()
    not_prefixes: Words = frozenset()
    models: Places = ()
    not_codes: Places = ()
    phrases: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Language:
    code: str = ""
    name: str = ""
    terms: Words = frozenset()  # a project's own, never a file's

    # Breaking
    abbreviations: Words = frozenset()
    titles: Words = frozenset()
    no_line_end: Words = frozenset()
    fixed_phrases: Words = frozenset()
    word_classes: dict[str, str] = field(default_factory=dict)
    name_particles: Words = frozenset()
    capitalised_nouns: bool = False
    numbers: Words = frozenset()
    units: Words = frozenset()

    # Speech: the CTC model that aligns it, how symbols are said, and the mark of a restored question
    aligner: str = "facebook/wav2vec2-base-960h"
    openers: Words = frozenset()
    question_mark: str = ""  # empty where the punctuation model does not know the language
    symbols: dict[str, str] = field(default_factory=dict)

    # The label of each kind of sound, as it is written inside a sentence
    sounds: dict[str, str] = field(default_factory=dict)

    # Cleaning and mending
    filled_pauses: Words = frozenset()
    stumble_chances: tuple[float, ...] = ()  # empty where the stumble model does not know the language
    fillers: Words = frozenset()
    grunts: Words = frozenset()
    apologies: Words = frozenset()
    determiners: Words = frozenset()
    auxiliaries: Words = frozenset()
    plain_words: Words = frozenset()
    set_pairs: Words = frozenset()
    stray_pairs: Words = frozenset()
    never_stranded: Words = frozenset()
    before_meant_fillers: Words = frozenset()
    free_relatives: Words = frozenset()
    emphatics: Words = frozenset()
    answers: Words = frozenset()
    range_links: Words = frozenset()
    stutters: Words = frozenset()
    no_comma_after: Words = frozenset()
    no_comma_before: Words = frozenset()
    clause_openers: Words = frozenset()
    coordinators: Words = frozenset()
    joins: tuple[Rewrite, ...] = ()

    # Cutting
    sure_chances: tuple[float, ...] = ()  # what Generate needs of a cut that is not listed, tier by tier
    sure_verdicts: tuple[float, ...] = ()  # and of the judge: for a listed one, then tier by tier
    negations: Words = frozenset()
    conditions: Words = frozenset()
    restrictions: Words = frozenset()
    hedges: Words = frozenset()
    universals: Words = frozenset()
    framers: Words = frozenset()
    periods: Words = frozenset()
    approximators: Words = frozenset()
    subjects: Words = frozenset()
    complementisers: Words = frozenset()
    genitives: Words = frozenset()
    agents: Words = frozenset()
    contrasts: Words = frozenset()
    contrasted: Words = frozenset()
    degrees: Words = frozenset()
    markers: Words = frozenset()
    spare_words: Words = frozenset()
    meant: Places = ()
    corrections: Words = frozenset()
    questions: Words = frozenset()
    acknowledgements: Words = frozenset()
    clause_takers: Words = frozenset()
    presenters: Words = frozenset()
    tags: Words = frozenset()
    relatives: Words = frozenset()
    articles: Words = frozenset()
    addresses: Words = frozenset()

    # Judging a rewording
    half_negations: Words = frozenset()
    loose_claims: Words = frozenset()
    causes: Words = frozenset()
    persons: tuple[str, ...] = ()  # a regular expression for each
    tenses: tuple[str, ...] = ()  # likewise, the future first

    # Shorter forms
    shorter: tuple[Rewrite, ...] = ()

    # House style
    numerals: Numerals | None = None
    spelling: Spelling = field(default_factory=Spelling)
    spaced_marks: str = ""
    after_figures: dict[str, str] = field(default_factory=dict)
    signs_after_figures: dict[str, str] = field(default_factory=dict)
    always_capitalised: Words = frozenset()
    short_words: Words = frozenset()
    speech_tags: str = _NOTHING
    meant_twice: Words = frozenset()

    @property
    def prepositions(self) -> Words:
        """The words that end no line, and are not determiners."""
        return self.no_line_end - self.determiners

    @property
    def may_be_cut(self) -> bool:
        """Whether its words are ever deleted or reworded: only if it lists the negations to protect."""
        return bool(self.negations)
