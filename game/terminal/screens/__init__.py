"""What the terminal can show: a module for each screen."""
