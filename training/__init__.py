"""Rebuilds the learned reader's weights from its corpus: `make reader`."""
