"""The preferences dialog, and the models that it describes."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QWidget

from subtool.core.errors import SubtoolError
from subtool.engine.models import Models
from subtool.formats.rules import DEFAULT_GENRE, DEFAULT_GUIDE
from subtool.gui.dialogs.form import Form
from subtool.gui.pickers import describe, offered
from subtool.gui.preferences import Preferences
from subtool.gui.translation import INTERFACE_LANGUAGES, tr


def preferred_models(given: Models, preferences: Preferences) -> Models:
    """The preferences fill in whatever the command line left at its default."""
    wanted: dict[str, object] = {
        key: preferences.text(f"models/{key}") for key in ("device", "mlm", "aligner")
    }
    wanted["folder"] = Path(folder) if (folder := preferences.text("models/folder")) else None
    usual = Models()
    changes = {
        key: value for key, value in wanted.items() if value and getattr(given, key) == getattr(usual, key)
    }
    return replace(given, **changes) if changes else given  # type: ignore[arg-type]


def ask_preferences(parent: QWidget, preferences: Preferences) -> None:
    form, usual = Form(parent, tr("Preferences")), Models()

    def rules(key: str) -> dict[str, str]:
        return {rule.name: describe(key, rule)[0] for rule in offered(key, lambda mistake: None)}

    def choice(key: str, title: str, options: dict[str, str], default: str = "") -> None:
        readers[key] = form.choice(title, options, preferences.text(key) or default).currentData

    def line(key: str, title: str, default: str) -> None:
        field = form.line(title, preferences.text(key))
        field.setPlaceholderText(default)
        readers[key] = field.text

    readers: dict[str, Callable[[], str | bool]] = {}
    choice("interface_language", tr("Interface (after a restart)"), {"": tr("System"), **INTERFACE_LANGUAGES})
    choice("default_guide", tr("Guide for new programmes"), rules("guide"), DEFAULT_GUIDE)
    choice("default_genre", tr("Genre for new programmes"), rules("genre"), DEFAULT_GENRE)
    choice(
        "models/device", tr("Device"), {"": tr("Automatic"), "cpu": "CPU", "cuda": "CUDA", "mps": "Apple MPS"}
    )
    folder = form.folder(
        tr("Models folder"), preferences.text("models/folder"), tr("The shared download cache")
    )
    line("models/aligner", tr("Speech model"), usual.aligner)
    line("models/mlm", tr("Model of the mlm segmenters"), usual.mlm)
    readers["models/folder"] = folder.text
    readers["warm_up"] = form.check(tr("Load the models in advance"), preferences.flag("warm_up")).isChecked

    def apply() -> None:
        if folder.text() and not Path(folder.text()).is_dir():
            raise SubtoolError(tr("There is no folder {path}.", path=folder.text()))
        for key, read in readers.items():
            preferences.setValue(key, read())
        preferences.changed.emit()

    form.setMinimumWidth(560)
    form.ask(apply)
