"""Upcoming events for people who do not read RDF: as a spreadsheet, or as a calendar."""
