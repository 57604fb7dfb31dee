"""The command line. Each command is a module with `add_arguments` and `run`, imported only when it is used."""

TYPE_CHECKING = False  # nothing is imported before `main` can catch Ctrl+C
if TYPE_CHECKING:
    from collections.abc import Sequence


def main(arguments: "Sequence[str] | None" = None) -> int:
    """Runs the program and returns its exit code."""
    try:
        from game.base.interrupts import interrupts_kept

        with interrupts_kept():
            from game.cli.dispatch import run_command

            return run_command(arguments)
    except KeyboardInterrupt:
        return 130
