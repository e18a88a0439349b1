"""The column of text: setting a draft's Markdown in type, while its source stays as typed."""
