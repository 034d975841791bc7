"""The subregular classes, one module each."""
