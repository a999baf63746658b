"""Format results for display: tables, failures, posts and links."""
