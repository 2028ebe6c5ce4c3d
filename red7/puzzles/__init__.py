"""What the `puzzle` command and `red7.puzzle` share."""
