"""Models of labelled sequences. Nothing here knows of commentary."""
