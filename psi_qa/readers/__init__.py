"""One module per file format. Readers stream records and know nothing of the store."""
