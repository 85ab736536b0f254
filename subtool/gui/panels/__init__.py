"""The panels that share the place of the cue table."""
