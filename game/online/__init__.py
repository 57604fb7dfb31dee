"""Play over a network: the server, its client, and what passes between them."""
