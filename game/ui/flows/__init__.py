"""A flow for each screen: its keys, its rows, its words and where it leads."""
