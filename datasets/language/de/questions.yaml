# German. en/questions.yaml says what each list is for.
order:
  - (sortier|sortiere|sortieren|sortiert|sortierte[mnrs]?|sortierung)
  - (ordne|ordnen|geordnet|geordnete[mnrs]?|rangliste|rangfolge|rangordnung|reihenfolge)
  - (aufsteigend|absteigend|alphabetisch|chronologisch)(e[mnrs]?)?
  - \S+ste[mnrs]?( \S+){0,2} (zuerst|zuletzt|oben|zuoberst)
  - größte[mnrs]?( \S+){0,2} (zuerst|zuletzt|oben)
  - vo[nm] (der |den )?(hoch|niedrig|groß|klein|alt|neu|jung|teuer|billig|a|\S+[sß]ten)( \S+)? (bis )?(nach|zu[mr]?|bis) (den )?(hoch|niedrig|groß|klein|alt|neu|jung|teuer|billig|z|\S+[sß]ten)
  - (beginnend|angefangen) (mit|bei) (de[mnr] )?\S+[sß]ten
not_order: ['(in )?beliebiger reihenfolge', 'reihenfolge (ist )?egal', 'nicht (sortiert|geordnet)']
then_by: [dann, danach, 'bei gleich\S*']
picked_by: [nach, '\S+[sß]te[mnrs]?']
asks_figure:
  - wie (viele?|lange?|groß|hoch|alt)
  - wieviele?
  - und (was|wie|ihre?[mnr]?|seine?[mnr]?|deren|dessen)
  - mit (ihre|seine)[mnr]

asks_total:
  - (gesamt|summen)zeile
  - zwischensummen?
  - (mit|und|samt|inklusive) (einer |der |die )?(gesamt)?summe
  - und insgesamt
asks_zeros: ['(einschließlich|inklusive|auch)( \S+){0,4} (ohne|keine?[mnr]?|null|nie)']
asks_rounding: [gerundet, 'runden?', '(nachkomma|dezimal)stellen?']
asks_format: [formatiert, 'jjjj\S*', '(groß|klein)buchstaben', 'monatsnamen?', ja oder nein]
asks_columns: [nebeneinander, '(als|in|eigenen) spalten', 'eine spalte (pro|je|für)']
asks_plain: ['als (bruch|dezimalzahl)', zwischen 0 und 1, 'in (ganzen )?euro']
asks_id: ['\S*nummern?', 'kennung(en)?', '\S*schlüssel']
asks_name: ['\S*namen?', titel, 'bezeichnung(en)?', heißt]

percent: ['prozent\S*', proz]
thousands: ['tausend(en)?', tsd, teur]
millions: ['million(en)?', mio]
billions: ['milliarden?', mrd]
year: ['\S*jahr(e[ns]?)?', 'jährlich\S*']
quarter: ['\S*quartal(e[ns]?|s)?']
month: ['\S*monat(e[ns]?|s)?', 'monatlich\S*']
week: ['\S*wochen?', 'wöchentlich\S*']
day: ['tag(e[ns]?)?', '\S*datum']
name: ['\S*name', titel, bezeichnung]

total: ['gesamt\S*( \S+)?', '(zwischen)?summe( \S+){0,2}', insgesamt, 'alle( \S+){0,2}']
placeholder: [unbekannt, 'keine?r?( \S+)?', k a, leer, 'ohne( \S+)?', 'nicht (angegeben|zugeordnet|bekannt)']

'yes': [ja, j, wahr]
'no': [nein, falsch]
months: [januar jan jänner, februar feb, märz mär mrz maerz, april apr, mai, juni jun,
  juli jul, august aug, september sep, oktober okt, november nov, dezember dez]
weekdays: [montag mo, dienstag di, mittwoch mi, donnerstag do, freitag fr, samstag sa, sonntag so]
