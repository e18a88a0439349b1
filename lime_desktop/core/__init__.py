"""Values that every layer shares: errors, ids, the clock and the product's vocabulary."""
