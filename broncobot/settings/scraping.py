"""Crawls and feeds."""

from .environment import env

BRONCOBOT_PRIVATE_HOSTS = env.list("BRONCOBOT_PRIVATE_HOSTS", default=[])
BRONCOBOT_BROWSER = env.str("BRONCOBOT_BROWSER", default="")
