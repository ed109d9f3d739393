"""TEI P5 and P4."""
