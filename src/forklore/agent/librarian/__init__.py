"""The librarian: the owner's command is handed each stretch that has ended, and gives digests."""
