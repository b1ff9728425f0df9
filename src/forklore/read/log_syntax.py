"""What the reader, its quick path and the writer must agree on. It is quick to import."""

import re

ID = re.compile(r"[A-Za-z0-9_-]{1,100}")
KEY = re.compile(f"{ID.pattern}/{ID.pattern}")
LOST_SESSION = "BERSERK"  # the session of a record whose writer had lost its own
NO_PARENT = ("", "null", "none")  # in any letter case
PLAIN_SUFFIXES = (".log", ".txt")
SUFFIXES = (*PLAIN_SUFFIXES, ".md", ".markdown")
