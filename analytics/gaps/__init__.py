"""What students ask and do not find: grouped, asked again after new content, and kept for evaluation."""
