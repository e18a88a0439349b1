"""Use cases, a module for each subject. Owns the wiring and the transactions."""
