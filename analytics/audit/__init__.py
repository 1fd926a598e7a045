"""Finds what is wrong on the campus's own pages, with no language model."""
