"""Erase a forgotten entry from every file that we keep outside the vault."""
