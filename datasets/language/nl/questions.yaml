# Dutch. en/questions.yaml says what each list is for.
order:
  - (sorteer|sorteren|gesorteerd|gesorteerde|sortering)
  - (rangschik|rangschikken|gerangschikt|rangschikking|ranglijst|rangorde|orden|ordenen|geordend)
  - (oplopend|aflopend|alfabetisch|chronologisch)
  - (op|in)( \S+)? volgorde
  - (\S+ste|meest|minst)( \S+){0,2} (eerst|bovenaan|onderaan|als eerste|als laatste)
  - van (de |het )?(hoog|laag|groot|klein|oud|nieuw|jong|duur|goedkoop|veel|weinig|meest|minst|a|\S+ste?)( \S+)? (naar|tot) (de |het )?(hoog|laag|groot|klein|oud|nieuw|jong|duur|goedkoop|veel|weinig|meest|minst|z|\S+ste?)
  - (te beginnen|beginnend) (met|bij) (de|het) \S+ste
not_order: [in willekeurige volgorde, 'niet (gesorteerd|geordend)', voor het eerst]
then_by: [daarna, dan op, vervolgens, bij gelijke]
picked_by: [op, naar, qua, '\S+ste', meest, minst]
asks_figure: [hoeveel, 'hoe (lang|groot|oud)', 'en (wat|hoe|hun|zijn|haar)', 'met (hun|zijn|haar)']

asks_total: [eindtotaal, 'totaal(rij|regel)', 'subtota(al|len)', '(met|en|plus|inclusief) (een|het) totaal']
asks_zeros: ['(inclusief|ook)( \S+){0,4} (zonder|geen|nul|nooit)']
asks_rounding: [afgerond, 'rond( \S+){0,4} af', afronden, 'decima(al|len)']
asks_format: [opgemaakt, opmaak, notatie, 'jjjj\S*', hoofdletters, kleine letters, maandnaam, ja of nee]
asks_columns: [naast elkaar, '(als|in|aparte) kolommen', 'een kolom (per|voor)', draaitabel]
asks_plain: ['als (breuk|fractie)', tussen 0 en 1, 'in (hele )?euro( s)?']
asks_id: ['\S*nummers?', '\S*codes?']
asks_name: ['\S*naam', '\S*namen', 'titels?', heet]

percent: [procent, procenten, procentueel]
thousands: [duizend, duizenden, duizendtallen, dzd]
millions: [miljoen, miljoenen, mln]
billions: [miljard, miljarden, mld]
year: ['\S*jaar', jaren, 'jaarlijkse?']
quarter: ['\S*kwartaal', kwartalen, kw]
month: ['\S*maand', maanden, 'maandelijkse?', mnd, periode]
week: [weken, 'wekelijkse?']
day: [dag, dagen, '\S*datum']
name: ['\S*naam', titel, omschrijving]

total: ['(eind|sub)?totaal( \S+){0,2}', 'alle( \S+){0,2}', alles, som]
placeholder: [onbekend, 'geen( \S+)?', n v t, nvt, leeg, 'niet (ingevuld|bekend|toegewezen)']

'yes': [ja, j, waar]
'no': [nee, onwaar]
months: [januari jan, februari feb, maart mrt, april apr, mei, juni jun,
  juli jul, augustus aug, september sep, oktober okt, november nov, december dec]
weekdays: [maandag ma, dinsdag di, woensdag wo, donderdag do, vrijdag vr, zaterdag za, zondag zo]
