"""Learns who speaks on each part of the site, and which parts are the student offices."""
