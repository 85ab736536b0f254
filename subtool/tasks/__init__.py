"""The steps of a whole job, from files to files, which the command line and the Python API both take."""
