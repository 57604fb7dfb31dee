"""Review and training."""
