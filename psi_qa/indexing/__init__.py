"""The add pipeline: from records to a published index."""
