"""What the writer saved, and the lattice that finds it again."""
