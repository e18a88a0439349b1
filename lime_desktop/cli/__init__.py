"""The `lime` command."""
