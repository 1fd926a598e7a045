"""Importing this sets Django up, so a benchmark can import the apps after it."""

import os

import django

from broncobot.cli import database as running_database

__all__ = ["running_database"]

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "broncobot.settings")
django.setup()
