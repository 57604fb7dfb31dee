"""The screens of online play. Importing any of them loads the network's libraries."""
