"""Holds what an answer says against its sources."""
