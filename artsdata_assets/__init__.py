"""Turns the websites of arts venues into validated, versioned event data on the Artsdata Databus."""

__version__ = "0.1.0"
