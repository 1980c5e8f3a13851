"""A steward's `html-extract-config`: `reader` applies the rules, and `additions` joins their values to the markup."""
