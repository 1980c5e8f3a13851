"""Times, as far as they depend on the whole site, on its template, or on today's date.

Before merging, so that two statements of one performance agree (correction.py):

    venue_zones.py   which clock each venue keeps
    schedules.py     an eventSchedule becomes dates; nights.py reads one, and repeats.py its rule
    shown_times.py   the time that a page shows corrects its markup and its data
    starts.py        the corrections of one start; readings.py lists what an offset may hide

After merging, templates and overrides, when each event's venue is final (settling.py):

    offsets.py       the venue's offset, or a doubt
    placeholders.py  times that stand for "unknown"

A value that is changed before merging keeps the site's own in `id_text`, so that no id changes.
"""
