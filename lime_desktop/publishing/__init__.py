"""Finished work as files for other people and programs."""
