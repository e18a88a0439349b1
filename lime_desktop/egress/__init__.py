"""The only network client."""
