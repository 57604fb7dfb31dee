"""What each screen does and says, whichever front end shows it."""
