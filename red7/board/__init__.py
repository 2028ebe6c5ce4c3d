"""The server behind `red7-solve serve`. No other command imports it."""
