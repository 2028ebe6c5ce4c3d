"""`solve`: the verdict, every move's value and the best line."""
