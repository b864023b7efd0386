"""Documents as text. `reader.read` takes any file's bytes, and `worker.Reader` does so within hard limits."""
