"""Readers for the files that users bring. They serve the command line, Python and HTTP alike."""
