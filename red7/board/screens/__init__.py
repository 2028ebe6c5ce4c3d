"""What the page asks for, a module for each job. None of these routes is public."""
