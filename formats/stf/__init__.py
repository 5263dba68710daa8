"""STF, the bracketed text of .eng, .wag, .inc, .sd, .sms and .con files, as Open Rails reads it."""
