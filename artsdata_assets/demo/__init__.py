"""The sample venues and the stand-in Databus of `artsdata demo`."""
