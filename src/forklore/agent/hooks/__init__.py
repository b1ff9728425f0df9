"""Answering the hooks of agents' tools.

They run at every step of an agent's work, so `answer` loads what an event needs only then.
"""
