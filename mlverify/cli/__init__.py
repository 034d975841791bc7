"""Arguments in, one call of the API, a report out."""
