"""The one model of a draft's Markdown, which serves the page, the counts and every export."""
