"""The developer panel: the one place where the window uses Lime's own vocabulary."""
