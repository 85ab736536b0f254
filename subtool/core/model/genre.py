"""A programme genre: how far its speech may be cut."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Genre:
    """The figures are those of Table 1 in Buet and Yvon 2021."""

    name: str
    compression_rate: float  # caption words ÷ spoken words
    label: str = ""
    description: str = ""
    like: str = ""  # for a user's genre: the built-in one whose speech it resembles
    usual_style: str = "stock"
    speech_rate: int = 0  # words an hour
    bleu: float = 0.0
    reading_ease: float = 0.0

    @property
    def deepest_tier(self) -> int:
        """The highest tier at which its subtitlers delete."""
        if self.compression_rate >= 0.9:
            return 1
        return 2 if self.compression_rate >= 0.85 else 3
