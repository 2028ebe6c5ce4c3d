"""The engine: a network fitted by self-play, and play by it. It estimates, and proves nothing."""
