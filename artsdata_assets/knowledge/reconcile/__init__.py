"""Which records describe the same thing, and what that thing is called for good."""
