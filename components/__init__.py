"""Data only: what entities carry, what goes in and comes out, and the schema of the rules."""
