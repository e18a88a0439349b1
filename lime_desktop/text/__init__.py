"""English and Chinese text: measuring, splitting and indexing it. No I/O."""
