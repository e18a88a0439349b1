"""Exporting finished text as HTML, plain text, Word, PDF and picture cards."""
