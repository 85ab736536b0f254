"""`python -m subtool`"""

from subtool.cli.main import main

raise SystemExit(main())
