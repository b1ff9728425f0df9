"""Signs that an author meant something to stay private, though it carries no private mark."""
