"""Language rules, from resources/languages."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from subtool.core.language import Language, Rewrite


def _value(key: str, value: Any) -> Any:
    if isinstance(value, list):
        return tuple(Rewrite(**rewrite) for rewrite in value)
    if isinstance(getattr(Language(), key), frozenset):  # parted by spaces; "_" joins the words of a phrase
        return frozenset(entry.replace("_", " ") for entry in value.split())
    return value


@cache
def load_language(code: str) -> Language:
    """A language with no file still gets valid lines, from the break model and the rules that all share."""
    code = code.lower().replace("_", "-").partition("-")[0]
    file = files("subtool.resources") / "languages" / f"{code}.toml"
    if not code.isalpha() or not file.is_file():
        return Language(code)
    return Language(
        code, **{key: _value(key, value) for key, value in tomllib.loads(file.read_text("utf-8")).items()}
    )
