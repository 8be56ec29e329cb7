"""From a document to its predications."""
