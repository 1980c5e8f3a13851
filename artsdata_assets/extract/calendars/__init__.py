"""iCalendar feeds. `feeds.read_feed` reads one; the other files unfold its lines and follow its repeats."""
