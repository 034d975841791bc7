"""A verifier for tone grammars."""
