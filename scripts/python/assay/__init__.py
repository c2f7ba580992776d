"""A client of an assay server. Its functions are in assay.evaluation and assay.monitor."""

from assay._server import AssayError

__all__ = ["AssayError"]
