"""What several test modules share: loopback servers, sample markup and the command."""
