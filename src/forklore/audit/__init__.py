"""The last look at the finished bytes of the public site."""
