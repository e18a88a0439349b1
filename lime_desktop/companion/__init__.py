"""The creature in the corner. It is handed values, and can reach neither memory nor a brief."""
