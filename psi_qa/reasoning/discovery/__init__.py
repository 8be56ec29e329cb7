"""Hidden connections: pairs that share no document and no claim, but are linked by paths."""
