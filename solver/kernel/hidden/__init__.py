"""Hidden hands, searched one world at a time."""
