"""`python -m game`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # `python -m` puts the working directory first, where someone's own systems.py would shadow ours.
    if not sys.flags.safe_path and Path(sys.path[0]).resolve() != Path(__file__).resolve().parent.parent:
        del sys.path[0]

    if sys.stderr:
        from game.cli import main
    else:  # pythonw
        from game.desktop.windowed import main

    sys.exit(main())
