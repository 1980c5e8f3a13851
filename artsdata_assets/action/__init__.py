"""The GitHub Action: one source, run on an empty machine, with what must last kept in the workflow's repository."""
