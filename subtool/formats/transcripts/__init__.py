"""Transcripts: what recognisers write, and what people type."""
