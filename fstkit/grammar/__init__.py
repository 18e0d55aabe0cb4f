"""Reading grammars."""
