"""A style guide: the limits that captions must meet."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Guide:
    """Durations are milliseconds. docs/genres-and-guides.md explains each field."""

    name: str
    label: str = ""
    description: str = ""
    max_lines: int = 2
    max_cpl: int = 42
    max_cps: float = 17.0
    min_duration: int = 833
    max_duration: int = 7000
    min_gap_frames: int = 2
    max_lead: int = 250
    max_lag: int = 500
    max_lag_online: int = 1500
    max_linger: int = 1500
    dash: str = "- "
    dash_on_first_line: bool = True
    pyramid: bool = False
    colour_code: bool = False  # voices and sounds are told apart by colour, not by italics and brackets

    @property
    def dashes(self) -> tuple[str, str]:
        """What opens each line of a caption that two speakers share."""
        return self.dash if self.dash_on_first_line else "", self.dash
