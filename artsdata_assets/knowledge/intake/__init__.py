"""What happens to a source's version on its way into its named graph."""
