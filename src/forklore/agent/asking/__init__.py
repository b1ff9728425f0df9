"""Recall by a question: the journal's passages, ranked by their words and by their meaning."""
