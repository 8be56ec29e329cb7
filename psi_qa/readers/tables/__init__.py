"""Tables of documents or predications, in whatever container they come."""
