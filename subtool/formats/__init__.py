"""Readers and writers: subtitles, transcripts, projects and rule files."""
