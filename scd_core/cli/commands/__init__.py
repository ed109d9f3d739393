"""One module a command, each defining `command`. They import the core only when run."""
