"""What a message asks, read once."""
