"""assay's dialects, against the engines that they stand for."""
