"""The map of themes, which is reached from My voice."""
