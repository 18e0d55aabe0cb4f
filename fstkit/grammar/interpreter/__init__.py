"""What a grammar means, written to be read: the executable specification of the format.

`selections` lists the choices of morphs that the templates offer, `violations` says which of them the constraints
forbid, and `building` makes the words of one. The compiler is tested against `listing.all_words`, and `why`
adds mistakes to it.
"""
