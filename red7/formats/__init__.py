"""Reading and writing files. A writer may use terminal/ or web/ to render what it saves."""
