"""The layouts of word-search files."""
