"""From words or patterns to grammars."""
