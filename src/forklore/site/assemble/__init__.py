"""The members of one site to a View: addresses, timelines, links and measured facts."""
