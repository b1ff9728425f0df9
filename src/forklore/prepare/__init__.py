"""Each entry cut, parsed and redacted into the words that each site shows."""
