"""The tags of runs, by which the UI filters them and sensors find them."""

PARTITION_TAG = "dagster/partition"
REASON_TAG = "artsdata/reason"
WORK_TAG = "artsdata/work"
REQUEST_TAG = "artsdata/request"
OUTCOME_TAG = "artsdata/outcome"
SEEN_TAG = "artsdata/seen"
"""The seal of the held version that a run may release."""

# The outcomes. A run that failed, or that made a version, has none.
HELD = "held"
UNCHANGED = "unchanged"
CLEARED = "unchanged, log cleared"
