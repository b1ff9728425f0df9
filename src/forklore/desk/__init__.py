"""The owner's commands: listing, approving, withdrawing and hiding."""
