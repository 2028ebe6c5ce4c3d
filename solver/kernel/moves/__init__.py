"""Listing and ranking moves."""
