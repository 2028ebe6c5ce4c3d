"""Cards, rules, positions, notation and search. Private: use `import red7`."""
