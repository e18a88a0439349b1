"""Seeing a draft as its channel will show it, and taking it out from there."""
