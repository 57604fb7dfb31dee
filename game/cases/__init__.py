"""Cases: a position, some buttons, and what must result."""
