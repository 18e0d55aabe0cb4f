"""Glossing a file by hand, with suggestions that learn: all of `fstkit igt edit` but its page.

`manuscript` holds the text with its edits, and saves them; `journal` keeps them through a crash; `concordance` finds
and changes a morph everywhere; `adviser` suggests; and `chores` saves and retrains in the background.
"""
