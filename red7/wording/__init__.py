"""Every sentence about a move, a verdict or a value."""
