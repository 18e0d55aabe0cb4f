"""How a language is written: its letters, capitals, variant spellings and word boundaries."""
