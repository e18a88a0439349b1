"""How a writer sounds: measured habits and typical samples. Pure functions."""
