"""The answer book: for each question, the answer that the site gives or that an editor has approved."""
