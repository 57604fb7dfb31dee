"""`stackwright-gui`: the same program for a start from an icon, where nobody sees stderr."""

TYPE_CHECKING = False  # nothing is imported before `main` can catch Ctrl+C
if TYPE_CHECKING:
    from collections.abc import Sequence


def main(arguments: "Sequence[str] | None" = None) -> int:
    """Runs the program and returns its exit code."""
    try:
        from game.desktop.failure import run_reporting

        return run_reporting(arguments)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    raise SystemExit(main())
