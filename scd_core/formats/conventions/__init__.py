"""The ways in which editors mark commentary, and how to recognise them."""
