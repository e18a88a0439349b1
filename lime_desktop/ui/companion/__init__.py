"""The companion: its corner of the sidebar, and its page."""
