# The three kinds of reduplication in Lane and Bird (2020), Figure 7, with their examples.
# Any template that fits may be used, not only the longest. In `add`, V echoes the last vowel that was copied.
slots:
  reduplication:
    ITER:                                             # iterative: over and over
      match: any
      copy:
        - {copy: C V C}                               # dadj-dadjke
        - {copy: C V (C) C V, add: (h)}               # bongu-bongu
        - {copy: C V, add: ng V (h)}                  # rengeh-re
    INCEP:                                            # inceptive: start to, or try and fail to
      match: any
      copy: C V (Nasal)                               # yah-yame, durnh-durnde
      add: (h)
    EXT:                                              # extended: all over the place
      match: any
      copy: C V C                                     # djordoh-djordmen, wirri-wirrkme
      then: (C) m e
      add: V (h)
