"""The segmenters that users can name. A trained folder is the other choice."""

SEGMENTERS = ("auto", "mlm", "mlm-insertion", "mlm-substitution", "mlm-lm-score", "count-chars")
