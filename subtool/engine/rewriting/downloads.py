"""The large models that only rewording needs. Importing this loads no torch."""

from functools import cache
from pathlib import Path

from safetensors import SafetensorError

from subtool.engine.ml.catalogue import Pretrained, catalogue
from subtool.engine.ml.description import WEIGHTS, read_description
from subtool.engine.ml.pins import pin_of
from subtool.engine.ml.places import in_cache_at, in_folder, is_model
from subtool.engine.ml.settings import ModelSettings


@cache
def _shipped(job: str) -> list[Pretrained]:
    return [model for model in catalogue() if job in model.jobs]


def _under_generator(folder: Path | None) -> list[Pretrained]:
    """Find what a generator was built on. One that was trained from nothing needs no other model."""
    if not folder:
        return _shipped("rewrites")
    try:
        start = read_description(folder / WEIGHTS)["design"]["start"]
    except (OSError, SafetensorError, KeyError, TypeError, ValueError):
        return []  # loading it will say what is wrong, before anything is downloaded
    return [Pretrained(start, ("rewrites",), usual=False)] if start else []


def _is_here(name: str, settings: ModelSettings) -> bool:
    is_own = in_folder(name, settings.folder) or is_model(Path(name)) or Path(name).is_absolute()
    return bool(is_own or in_cache_at(name, pin_of(name).revision))


def has_proofreader(settings: ModelSettings) -> bool:
    """Whether the proofreader can be loaded with no download."""
    return all(_is_here(model.name, settings) for model in _shipped("proofreader"))


def missing_for_rewording(settings: ModelSettings) -> list[Pretrained]:
    """List the models that rewording would have to download."""
    needed = [*_under_generator(settings.captioner), *_shipped("proofreader")]
    return [model for model in needed if not _is_here(model.name, settings)]
