"""The measures of both papers."""
