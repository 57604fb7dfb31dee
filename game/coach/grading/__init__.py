"""What a move lost, and why."""
