"""From transcript to cues: align, clean, score, search, time."""
