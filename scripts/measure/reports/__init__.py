"""Generated reports, each true of its rows or with one planted fault.

The sentences are model-written, by a model that had not seen how assay reads reports.
"""
