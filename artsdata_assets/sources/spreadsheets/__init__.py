"""A spreadsheet of sites, saved as CSV in whichever way its program and its language save one."""
