"""Documents and their layers, tokens, editorial signs, scripts and sound keys."""
