"""What each screen does, whichever front end shows it: its keys, its rows, its words and where it leads."""
