"""The small models that run on this machine. Only the worker process imports numpy or holds their weights."""
