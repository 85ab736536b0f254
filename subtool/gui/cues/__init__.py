"""The cues as text: the table, the text box and the offered repairs."""
