"""Lime: a desktop writing app whose next draft sounds more like its writer."""
