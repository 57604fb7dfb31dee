"""What every other folder stands on: errors, files, folders and text."""

VERSION = "0.1.0"
