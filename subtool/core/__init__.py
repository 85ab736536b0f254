"""Values, edits and checks. No I/O, Qt or torch."""
