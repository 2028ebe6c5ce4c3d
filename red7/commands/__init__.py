"""The command line. Each command is the function `command` of the module with its name."""
