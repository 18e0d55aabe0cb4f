# The pronominal prefix: subject, then any object after `>`. A gloss without PST or NPST serves both tenses.
# 12M is `you and I`, UA is the dual (unit augmented), and 3HSG a human third person singular.
slots:
  pronominal:
    # Subject alone
    1SG:             {form: nga-, valence: intransitive}
    2SG:             {form: yi-, valence: intransitive}
    3SG.PST:         {either: [∅, bi-], valence: intransitive}
    3SG.NPST:        {form: ka-, valence: intransitive}
    12M:             {form: ngarr-, valence: intransitive}
    1UA.EXCL:        {form: ngane-, valence: intransitive}
    2UA:             {form: ngune-, valence: intransitive}
    3UA.PST:         {form: bene-, valence: intransitive}
    3UA.NPST:        {form: kabene-, valence: intransitive}
    12UA:            {form: kane-, valence: intransitive}
    1PL.EXCL:        {form: ngarri-, valence: intransitive}
    1PL.INCL:        {form: karri-, valence: intransitive}
    2PL:             {form: ngurri-, valence: intransitive}
    3PL.PST:         {form: birri-, valence: intransitive}
    3PL.NPST:        {form: kabirri-, valence: intransitive}

    # Third person singular object
    1SG>3SG:         {form: nga-, valence: transitive}
    2SG>3SG:         {form: yi-, valence: transitive}
    3SG>3SG.PST:     {form: ∅, valence: transitive}
    3SG>3SG.NPST:    {form: ka-, valence: transitive}
    3SG>3HSG.PST:    {form: bi-, valence: transitive}
    3SG>3HSG.NPST:   {form: kabi-, valence: transitive}
    12M>3SG:         {form: ngarr-, valence: transitive}
    2UA>3SG:         {form: ngune-, valence: transitive}
    1UA.EXCL>3SG:    {form: ngane-, valence: transitive}
    3UA>3SG.PST:     {form: bene-, valence: transitive}
    3UA>3SG.NPST:    {form: kabene-, valence: transitive}
    12UA>3SG:        {form: kane-, valence: transitive}
    1PL.EXCL>3SG:    {form: ngarri-, valence: transitive}
    1PL.INCL>3SG:    {form: karri-, valence: transitive}
    2PL>3SG:         {form: ngurri-, valence: transitive}
    3PL>3SG.PST:     {form: birri-, valence: transitive}
    3PL>3SG.NPST:    {form: kabirri-, valence: transitive}

    # Third person dual object
    1SG>3UA:         {form: ngabenbene-, valence: transitive}
    2SG>3UA:         {form: yibenbene-, valence: transitive}
    3SG>3UA.PST:     {either: [benbene-, benmene-], valence: transitive}
    3SG>3UA.NPST:    {form: kabenbene-, valence: transitive}
    12M>3UA:         {form: ngarrbenbene-, valence: transitive}
    3UA>3UA.PST:     {form: bindi-, valence: transitive}
    3UA>3UA.NPST:    {form: kabindi-, valence: transitive}
    2UA>3UA:         {either: [ngunebenbene-, ngurrbenbene-], valence: transitive}
    1UA.EXCL>3UA:    {either: [nganebenbene-, ngarrbenbene-], valence: transitive}
    12UA>3UA:        {either: [kanebenbene-, karrbenbene-], valence: transitive}
    1PL.EXCL>3UA:    {either: [ngarribenbene-, ngarrbenbene-], valence: transitive}
    1PL.INCL>3UA:    {either: [karribenbene-, karrbenbene-], valence: transitive}
    2PL>3UA:         {either: [ngurribenbene-, ngurrbenbene-], valence: transitive}
    3PL>3UA.PST:     {form: bindi-, valence: transitive}
    3PL>3UA.NPST:    {form: kabindi-, valence: transitive}

    # Third person plural object
    1SG>3PL:         {form: ngaben-, valence: transitive}
    2SG>3PL:         {form: yiben-, valence: transitive}
    3SG>3PL.PST:     {form: ben-, valence: transitive}
    3SG>3PL.NPST:    {form: kaben-, valence: transitive}
    12M>3PL:         {form: ngarrben-, valence: transitive}
    3UA>3PL.PST:     {form: bindi-, valence: transitive}
    3UA>3PL.NPST:    {form: kabindi-, valence: transitive}
    2UA>3PL:         {either: [nguneben-, ngurrben-], valence: transitive}
    1UA.EXCL>3PL:    {either: [nganeben-, ngarrben-], valence: transitive}
    12UA>3PL:        {either: [kaneben-, karrben-], valence: transitive}
    1PL.EXCL>3PL:    {either: [ngarriben-, ngarrben-], valence: transitive}
    1PL.INCL>3PL:    {either: [karriben-, karrben-], valence: transitive}
    2PL>3PL:         {either: [ngurriben-, ngurrben-], valence: transitive}
    3PL>3PL.PST:     {form: bindi-, valence: transitive}
    3PL>3PL.NPST:    {form: kabindi-, valence: transitive}

    # Second person object
    3SG>2:           {form: ngun-, valence: transitive}
    1SG>2UA:         {form: benbene-, valence: transitive}
    3SG>2UA:         {form: ngunbene-, valence: transitive}
    1SG>2:           {form: ∅, valence: transitive}
    3PL>2PL:         {form: ngundi-, valence: transitive}
    1PL>2:           {form: ngundi-, valence: transitive}
    1PL>2PL:         {form: bi-, valence: transitive}

    # First person object
    2SG>1:           {form: kan-, valence: transitive}
    3SG>1PL:         {form: kan-, valence: transitive}
    3SG>1:           {form: ngan-, valence: transitive}
    2SG>1UA:         {form: kanbene-, valence: transitive}
    3SG>1UA:         {either: [kanbene-, nganbene-], valence: transitive}
    2PL>1:           {form: kandi-, valence: transitive}
    3PL>1UA:         {either: [kandi-, ngandi-], valence: transitive}
    3PL>1SG:         {form: ngandi-, valence: transitive}
