"""Values that come from outside an entity's own markup: its series, its page's tags, a template or a steward."""
