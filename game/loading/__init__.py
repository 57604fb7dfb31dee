"""Finds, decodes, merges and validates TOML files, and explains what is wrong with them."""
