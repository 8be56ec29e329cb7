"""From a question to its reading."""
