"""Language rules, from resources/languages."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from subtool.core.errors import SubtoolError
from subtool.core.model.language import Language, Numerals, Rewrite, Spelling
from subtool.core.text.words import listed

_TABLES = {"numerals": Numerals, "spelling": Spelling}


def _fields(table: dict[str, Any], kind: type, file: object) -> dict[str, Any]:
    defaults = kind()
    found: dict[str, Any] = {}
    for key, value in table.items():
        if not hasattr(defaults, key):
            raise SubtoolError(f"{file}: “{key}” is not a key of a language's file.")
        if key in _TABLES:
            found[key] = _TABLES[key](**_fields(value, _TABLES[key], file))
        elif isinstance(value, dict):
            found[key] = {name: tuple(one) if isinstance(one, list) else one for name, one in value.items()}
        elif isinstance(value, list):
            found[key] = tuple(Rewrite(**entry) if isinstance(entry, dict) else entry for entry in value)
        elif isinstance(getattr(defaults, key), frozenset):
            found[key] = listed(value)
        else:
            found[key] = value
    return found


@cache
def load_language(code: str) -> Language:
    """A language with no file still gets valid lines, from the break model and the rules that all share."""
    code = code.lower().replace("_", "-").partition("-")[0]
    file = files("subtool.resources") / "languages" / f"{code}.toml"
    if not code.isalpha() or not file.is_file():
        return Language(code)
    return Language(code, **_fields(tomllib.loads(file.read_text("utf-8")), Language, file))
