"""The Review page, and what its editor asks of the server."""
