"""What the standalone build's programs run."""

import multiprocessing
import sys
from pathlib import Path

if __name__ == "__main__":
    # A worker process is this program again, and is diverted here.
    multiprocessing.freeze_support()

    try:
        from game import cli
        from game.base.processes import WINDOWED_NAME
        from game.desktop import windowed
    except KeyboardInterrupt:
        sys.exit(130)

    sys.exit(windowed.main() if Path(sys.argv[0]).stem.lower() == WINDOWED_NAME else cli.main())
