"""Crawls and feeds."""

from .environment import env

BRONCOBOT_PRIVATE_HOSTS = env.list("BRONCOBOT_PRIVATE_HOSTS", default=[])
