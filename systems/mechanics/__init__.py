"""The rules as pure functions. This is their one readable definition."""
