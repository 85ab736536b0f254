"""Where lines and captions may break."""
