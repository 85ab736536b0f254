"""What the engine's benchmarks share: the public data beside the checkout, a stopwatch and tables."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from subtool.core.model.document import Settings
from subtool.rules.guides import default_settings

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
# The first sentences of these sets were read or tuned on. Text for a blind reader comes after them.
READ_IN_TUNING = {"matignon.fr": 12_750, "eptic.en": 738}
Result = TypeVar("Result")


def settings_for(language: str, cpl: int = 42, **changes: Any) -> Settings:
    settings = default_settings()
    return replace(
        settings, **{"language": language, "guide": replace(settings.guide, max_cpl=cpl), **changes}
    )


def timed(work: Callable[..., Result], *arguments: Any) -> tuple[Result, float]:
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def sample(lines: Sequence[str], words: int) -> list[str]:
    """Lines taken at even steps, about this many words in all."""
    return list(lines[:: max(round(sum(len(line.split()) for line in lines) / words), 1)])


def row(*cells: object) -> None:
    print(
        "| " + " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |",
        flush=True,
    )


def header(names: Iterable[str]) -> None:
    names = list(names)
    print()
    row(*names)
    print("|" + "---|" * len(names))
