"""The owner's rules, and finding and hiding what they match in plain text."""
