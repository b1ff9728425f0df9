"""Plumbing that knows nothing of entries or sites."""
