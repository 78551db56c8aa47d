"""Laying results out as the pages of a puzzle book, which the PDF and HTML writers both draw."""
