"""The PSI and RRI spaces, on arrays alone."""
