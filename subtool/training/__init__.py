"""Corpus building and training loops."""
