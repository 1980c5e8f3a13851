"""Asking other people's services: politely, in batches, and never twice for the same thing."""
