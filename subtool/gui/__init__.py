"""The editor window. Qt lives here and nowhere else."""
