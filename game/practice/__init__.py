"""Getting better: practice, finesse, the review and fumen."""
