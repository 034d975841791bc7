"""The classes of maps, one module each."""
