"""Django settings, one module a topic. docs/settings.md lists what the environment can change."""

from .admin import *
from .answering import *
from .base import *
from .jobs import *
from .mail import *
from .scraping import *
from .searching import *
from .tracing import *
