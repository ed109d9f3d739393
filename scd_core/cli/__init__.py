"""The `urai` command."""
