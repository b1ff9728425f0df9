"""What may be published, and the one way by which it leaves."""
