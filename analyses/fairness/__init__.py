"""How often each seat wins a deal, and deals in which the seats are about even."""
