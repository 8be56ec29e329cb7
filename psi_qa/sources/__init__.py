"""The starter's packs and the PubMed client."""
