"""All drafts: the page that lists them, and what can be done to one from any list."""
