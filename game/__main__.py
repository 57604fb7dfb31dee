"""`python -m game`."""

import sys

if __name__ == "__main__":
    try:
        import os

        # `python -m` puts the working directory first, where someone's own systems.py would shadow ours.
        ours = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))  # noqa: PTH120
        if not sys.flags.safe_path and os.path.realpath(sys.path[0]) != ours:
            del sys.path[0]

        if sys.stderr:
            from game.cli import main
        else:  # pythonw
            from game.desktop.windowed import main
    except KeyboardInterrupt:
        sys.exit(130)

    sys.exit(main())
