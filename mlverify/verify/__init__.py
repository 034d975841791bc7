"""The questions. Each picks an engine and replays the witness that it gets."""
