"""The trials of make soak."""
