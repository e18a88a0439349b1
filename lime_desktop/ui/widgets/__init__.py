"""Small controls in Lime's look. They know nothing of the use cases."""
