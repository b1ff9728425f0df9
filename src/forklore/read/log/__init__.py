"""Fork logs. `records` is their reader; `headers` and `chain` are its quick path for `log`."""
