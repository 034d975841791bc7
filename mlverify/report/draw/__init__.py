"""Layout: where each part of a drawing goes, worked out once for every format."""
