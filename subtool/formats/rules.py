"""Guides, genres and the list of languages: TOML files, ours or the user's."""

import re
import tomllib
from dataclasses import fields
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, get_args

import platformdirs

from subtool.core.document import Settings, Style
from subtool.core.errors import SubtoolError
from subtool.core.genre import Genre
from subtool.core.guide import Guide
from subtool.formats.files import read_text

DEFAULT_GUIDE = "general"
DEFAULT_GENRE = "magazine"

# Wide enough for any real client, narrow enough to catch seconds written for milliseconds.
RANGES: dict[str, tuple[float, float]] = {
    "max_lines": (1, 6),
    "max_cpl": (5, 200),
    "max_cps": (1, 100),
    "min_duration": (40, 10_000),
    "max_duration": (500, 120_000),
    "min_gap_frames": (0, 50),
    "max_lead": (0, 10_000),
    "max_lag": (0, 10_000),
    "max_lag_online": (0, 20_000),
    "max_linger": (0, 20_000),
    "compression_rate": (0.3, 1),
    "speech_rate": (0, 60_000),
    "bleu": (0, 100),
    "reading_ease": (-100, 210),
}
_MILLISECONDS = {"min_duration", "max_duration", "max_lead", "max_lag", "max_lag_online", "max_linger"}
_TYPE_NAMES: dict[Any, str] = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
}
_FOLDERS = {Guide: "guides", Genre: "genres"}

Rule = type[Guide] | type[Genre]


def _built_in(folder: str) -> dict[str, Path]:
    return _listed(Path(str(files("subtool.resources"))) / folder)


def _listed(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def _named(kind: Rule) -> dict[str, Path]:
    """Ours first. A user's file cannot take one of our names, which mean the same on every machine."""
    ours = _built_in(_FOLDERS[kind])
    theirs = _listed(platformdirs.user_config_path("subtool", appauthor=False) / _FOLDERS[kind])
    return ours | theirs | ours


def _locate(kind: Rule, name: str, beside: Path) -> Path:
    named = _named(kind)
    if name in named:
        return named[name]
    if name and ((beside / name).exists() or Path(name).suffix):
        return beside / name
    raise SubtoolError(
        f"There is no {kind.__name__.lower()} “{name}”. Choose {', '.join(named)}, or name a TOML file."
    )


def _fault(key: str, value: object, wanted: Any) -> str:
    """What a value must be, if it is not."""
    if type(value) is not wanted and (type(value), wanted) != (int, float):
        return _TYPE_NAMES[wanted]
    if isinstance(value, int | float) and key in RANGES and not RANGES[key][0] <= value <= RANGES[key][1]:
        return "between {} and {}".format(*RANGES[key]) + " milliseconds" * (key in _MILLISECONDS)
    choices = get_args(Style) if key == "usual_style" else _built_in("genres") if key == "like" else ()
    if choices and value != "" and value not in choices:
        return f"one of {', '.join(choices)}"
    if key == "dash" and (len(str(value)) > 3 or "\n" in str(value)):
        return "at most three characters"
    return ""


def check_values(kind: Rule, values: dict[str, Any], place: str) -> dict[str, Any]:
    """The values of a guide or genre in their fields' types. A mistake is named by its key."""
    types: dict[str, Any] = {field.name: field.type for field in fields(kind)}
    for key, value in values.items():
        if key not in types:
            close = get_close_matches(key.lower(), types, 1)
            hint = f"Did you mean “{close[0]}”?" if close else f"The keys are {', '.join(types)}."
            raise SubtoolError(f"{place}: “{key}” is not a key of a {kind.__name__.lower()}. {hint}")
        if wanted := _fault(key, value, types[key]):
            raise SubtoolError(f"{place}: “{key}” must be {wanted}, not {value!r}.")
    return {key: types[key](value) for key, value in values.items()}


def _values(kind: Rule, path: Path, children: tuple[Path, ...] = ()) -> dict[str, Any]:
    """A file's values over those of the file that it extends."""
    if path.resolve() in children:
        raise SubtoolError(f"{path}: “extends” leads back to this file.")
    try:
        own = tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise SubtoolError(f"{path} is not valid TOML: {error}.") from error
    parent = own.pop("extends", None)
    own = {"name": path.stem, "label": path.stem, "description": ""} | check_values(kind, own, str(path))
    if parent is None:
        return own
    try:
        inherited = _values(kind, _locate(kind, str(parent), path.parent), (*children, path.resolve()))
    except SubtoolError as error:
        raise SubtoolError(f"{path}: “extends”: {error}") from error
    if kind is Genre and not inherited.get("like") and parent in _built_in("genres"):
        inherited["like"] = parent
    return inherited | own


def guide_names() -> list[str]:
    return sorted(_named(Guide), key=lambda name: name != DEFAULT_GUIDE)


def genre_names() -> list[str]:
    return list(_named(Genre))


def load_guide(name_or_path: str | Path) -> Guide:
    path = _locate(Guide, str(name_or_path), Path())
    guide = Guide(**_values(Guide, path))
    if guide.min_duration > guide.max_duration:
        raise SubtoolError(f"{path}: “min_duration” must not be more than “max_duration”.")
    return guide


def load_genre(name_or_path: str | Path) -> Genre:
    path = _locate(Genre, str(name_or_path), Path())
    values = _values(Genre, path)
    if "compression_rate" not in values:
        raise SubtoolError(f"{path}: “compression_rate” is missing. Give it, or name a genre in “extends”.")
    return Genre(**values)


def default_settings() -> Settings:
    return Settings(load_guide(DEFAULT_GUIDE), load_genre(DEFAULT_GENRE))


@cache
def language_names() -> dict[str, str]:
    """The name of each language that has rules, by its code."""
    rules = {code: tomllib.loads(path.read_text("utf-8")) for code, path in _built_in("languages").items()}
    return {code: values["name"] for code, values in rules.items() if "name" in values}


def language_code(stated: str) -> str:
    """The code for "en", "en-GB" or "English". Empty where we cannot tell."""
    if found := re.fullmatch(r"([a-z]{2})(?:[-_]\w+)*", stated.lower()):
        return found[1]
    return next((code for code, name in language_names().items() if name.lower() == stated.lower()), "")
