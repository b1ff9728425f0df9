"""`forklore deploy`: a finished public folder to a git branch."""
