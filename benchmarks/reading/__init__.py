"""What Lime reads in rules, style guides, pieces and edits, by code and by a capable model."""
