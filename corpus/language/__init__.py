"""Plain functions over text, with no Django."""
