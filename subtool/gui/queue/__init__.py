"""Captioning programme after programme in the background."""
