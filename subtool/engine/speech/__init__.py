"""What a recording says, and when each word of a transcript is said."""
