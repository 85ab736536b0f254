"""The cues in time: the waveform with its blocks, and the overview."""
