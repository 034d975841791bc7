"""The .mlv language: read into plain patterns and claims, and written back."""
