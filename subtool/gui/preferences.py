"""What the editor remembers between runs, in one INI file."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, Signal

_DEFAULTS: dict[str, str | bool] = {
    "appearance": "system",
    "clock": "milliseconds",
    "follow": True,
    "shots": True,
    "snap": True,
    "spelling": True,
    "warm_up": True,
}


class Preferences(QSettings):
    changed = Signal()

    def __init__(self, folder: Path) -> None:
        super().__init__(str(folder / "editor.ini"), QSettings.Format.IniFormat)
        self.folder = folder

    def text(self, key: str) -> str:
        return str(self.value(key, _DEFAULTS.get(key, "")))

    def flag(self, key: str) -> bool:
        return self.text(key).lower() == "true"

    def lines(self, key: str) -> list[str]:
        return self.text(key).splitlines()

    def state(self, key: str) -> QByteArray:
        saved = self.value(key)
        return saved if isinstance(saved, QByteArray) else QByteArray()

    def put(self, key: str, value: str | bool) -> None:
        self.setValue(key, value)
        self.changed.emit()

    def toggle(self, key: str) -> None:
        self.put(key, not self.flag(key))
