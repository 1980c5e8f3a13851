"""The six stages from a website to a Databus version, as plain functions over the store."""
