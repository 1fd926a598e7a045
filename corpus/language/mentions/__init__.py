"""Finds the checkable facts in a text and gives each a key that does not depend on its spelling.

Each reader has `stated`, the facts a text clearly states, and `implied`, further keys that a source may
vouch for, such as a bare number under a "Cost" header.
"""
