"""The standard questions of every campus, and which of them a message means."""
