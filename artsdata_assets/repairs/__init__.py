"""Everything that can be put right on one page, with no knowledge of other pages or of today's date.

`entity_builder` turns a page's canonical markup into entities, one value at a time (`values` says which repairs a
property gets), then `entity_rules` runs those that need a whole entity. A repair (`rule`) is a code, a sentence and
one pure function. It need not know about origins: `tracing` records what it did to each value.
"""

from artsdata_assets.repairs.custom import CustomUpdate, load_custom_update
from artsdata_assets.repairs.page import repair_page, repair_values

__all__ = ["CustomUpdate", "load_custom_update", "repair_page", "repair_values"]
