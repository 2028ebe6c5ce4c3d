"""`doomed`: whether a round is lost already, and why."""
