"""Cards of people and firms."""
