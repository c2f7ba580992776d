"""Fixes for bad answers: of planted faults, and of the answers that real systems gave on Spider."""
