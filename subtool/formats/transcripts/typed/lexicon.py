"""What word lists say of a label that a script has only once. Each list loads when it is first asked."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from subtool.core.text.roles import PEOPLE
from subtool.formats.transcripts.typed.vocabulary import key


@cache
def _given_names() -> frozenset[str]:
    from faker.providers import person

    names: set[str] = set()
    for module in iter_modules(person.__path__):
        if module.name != "en":  # it has every name that was ever registered, down to Berlin and Rome
            listed = import_module(f"{person.__name__}.{module.name}").Provider.first_names
            names.update(() if isinstance(listed, property) else listed)
    return frozenset(name.casefold() for name in names)


@cache
def _english() -> Any:
    from spylls.hunspell import Dictionary

    return Dictionary.from_files("en_US")


def names_a_person(label: str) -> bool:
    """Whether it is a given name in some country, or a word for a person such as "Nurse"."""
    return key(label) in PEOPLE or label.casefold() in _given_names()


def is_acronym(label: str) -> bool:
    """Whether English writes it in capitals wherever it stands: "NASA", but not "ANNA"."""
    return label.isupper() and bool(_english().dic.homonyms(label)) and not _english().lookup(label.title())


def is_everyday_word(label: str) -> bool:
    """Whether it is an English word that is nobody's name: "Flour", but not "Rose" or "Baker"."""
    if not (label.isascii() and label.isalpha() and label.istitle()) or names_a_person(label):
        return False
    return _english().lookup(label.lower()) and not _english().dic.homonyms(label)
