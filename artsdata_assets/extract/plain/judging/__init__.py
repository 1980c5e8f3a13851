"""Decides whether a card is sure, a suggestion or no event, and drops those that others make needless."""
