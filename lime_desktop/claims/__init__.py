"""The facts and views that the writer stated: how they bear on each other, and their themes."""
