"""One partition per source."""

import dagster as dg

PARTITIONS_NAME = "sources"
SOURCES = dg.DynamicPartitionsDefinition(name=PARTITIONS_NAME)
