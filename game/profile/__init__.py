"""What a player keeps on disk: settings, themes, records and replays."""
