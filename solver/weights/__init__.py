"""The fitted weights of the networks, and the format that they are stored in."""
