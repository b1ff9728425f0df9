"""Rendering a site, indexing it for search, and putting it in place."""
