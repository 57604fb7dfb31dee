"""One game in real time, and keeping its result."""
