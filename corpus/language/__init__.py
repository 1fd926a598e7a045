"""Plain functions over text, with no Django: words, Spanish, and one recogniser for each kind of fact."""
