"""Generated pairs of queries, whose right verdicts are known by construction."""
