"""What the desktop bundle runs: the `subtool` program, with the bundle's own ffmpeg first on the PATH."""

import os
import sys
from pathlib import Path

from subtool.cli.main import main

if __name__ == "__main__":
    os.environ["PATH"] = os.pathsep.join([str(Path(__file__).parent / "programs"), *os.get_exec_path()])
    # A windowed program on Windows has no streams, and libraries write to them all the same.
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    sys.stderr = sys.stderr or sys.stdout
    sys.exit(main())
