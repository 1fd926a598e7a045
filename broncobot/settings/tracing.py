"""Traces and scores sent to a collector."""
