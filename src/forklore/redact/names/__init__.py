"""What in a text may identify someone. It only suggests: nothing here hides or publishes."""
