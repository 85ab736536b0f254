"""Punctuation and capitals for text that a recogniser gave without them."""
