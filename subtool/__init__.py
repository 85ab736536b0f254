"""Subtool: a subtitle editor that chooses wording, breaks and timing together."""
