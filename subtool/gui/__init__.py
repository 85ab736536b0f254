"""The editor window. Qt lives here and nowhere else."""

import os

# Qt's multimedia library reports every sound system that it does not find, from the moment it is imported.
os.environ.setdefault("QT_LOGGING_RULES", "qt.multimedia.*=false")
