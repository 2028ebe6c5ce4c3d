"""Questions put to the solver. Private: use `import red7`."""
