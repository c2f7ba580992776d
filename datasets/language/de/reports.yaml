# German. en/reports.yaml says what each list is for.
name: German
decimal_comma: true
capital_nouns: true
compounds: true
before_tens: [und]
one: ein

periods:
  - 'D\. M( Y)?'
  - '(qQ|Q\.? quartals?|quartal Q)((,| von| des jahres)? Y)?'
  - 'H\.? (halbjahr(es|s)?|jahreshälfte)( Y)?'
  - '(kw|woche|kalenderwoche) W((,| ?/)? Y)?'

values:
  number: {0: 'null', 1: eins, 2: zwei, 3: drei, 4: vier, 5: fünf, 6: sechs, 7: sieben, 8: acht, 9: neun, 10: zehn, 11: elf,
    12: zwölf, 13: dreizehn, 14: vierzehn, 15: fünfzehn, 16: sechzehn, 17: siebzehn, 18: achtzehn, 19: neunzehn, 20: zwanzig,
    30: dreißig, 40: vierzig, 50: fünfzig, 60: sechzig, 70: siebzig, 80: achtzig, 90: neunzig}
  ordinal: {1: 'erste[mnrs]?', 2: 'zweite[mnrs]?|zweit(größ|höchs|stärks|bes|kleins|niedrigs)te[mnrs]?',
    3: 'dritte[mnrs]?|dritt(größ|höchs|stärks|bes|kleins|niedrigs)te[mnrs]?', 4: 'vierte[mnrs]?', 5: 'fünfte[mnrs]?',
    6: 'sechste[mnrs]?'}
  multiple: {2: 'doppelte?|zweimal|verdoppel(t|te|ten|ung)', 3: 'dreimal|dreifache?|verdreifach(t|te|ten|ung)',
    4: 'viermal|vierfache?', 5: 'fünfmal|fünffache?', 6: sechsmal, 7: siebenmal, 8: achtmal, 9: neunmal, 10: zehnmal}
  fraction: {1/2: (die|der) hälfte, 1/3: 'eine?m? drittel', 2/3: 'zwei dritteln?', 1/4: 'eine?m? viertel', 3/4: drei viertel,
    1/5: 'eine?m? fünftel', 1/10: 'eine?m? zehntel'}
  magnitude: {1e3: k|tsd|tausend|teur, 1e6: 'm|mio|million(en)?', 1e9: 'mrd|milliarden?', 1e12: 'billion(en)?'}
  currency: {$: usd|dollar, €: eur|euro, £: gbp|pfund, ¥: jpy|yen, CHF: chf|franken}
  measure:
    revenue: 'ums(atz|atzes|ätze|ätzen)|erlös(e|en)?|einnahmen|revenue'
    orders: 'bestellung(en)?|auftr(ag|äge|ägen)|orders?'
    customers: 'kunden?'
    units: stück(zahl)?|einheiten|menge|absatz
    price: preis(e|en|es)?
    cost: kosten|ausgaben|aufwand
    profit: gewinn(e|en|s)?
    margin: 'margen?'
    discount: rabatt(e|en)?
    returns: 'retouren?|rücksendung(en)?|rückgaben?|retourniert(e|en)?'
    refunds: erstattung(en)?
    tax: 'steuern?|mwst'
    budget: 'budgets?'
    target: ziel(e|en|wert)?
    stock: (lager)?best(and|ände)
    staff: 'mitarbeiter(n|innen)?|beschäftigten?|personal'
    salary: geh(alt|älter)|l(ohn|öhne)
    products: produkt(e|en)?
    stores: 'filialen?|l[aä]den'
    invoices: rechnung(en)?
    payments: zahlung(en)?
    visits: besuch(e|en)?
    users: (be)?nutzer(n)?
    shipping: versand(kosten)?|fracht
    fee: gebühr(en)?|honorar(e)?
    rating: bewertung(en)?
    delay: verspätung(en)?|verzögerung(en)?
    complaints: 'beschwerden?|reklamation(en)?'
    cancellations: stornierung(en)?|stornos|storniert(e|en)?
    churn: abwanderung|kündigung(en)?
    tickets: 'tickets?'
    hours: 'stunden?'
    bookings: 'buchung(en)?|reservierung(en)?'
    shipments: 'sendung(en)?|lieferung(en)?'
    signups: 'anmeldung(en)?|registrierung(en)?'
    subscriptions: 'abos?|abonnements?|abonnenten'
    transactions: 'transaktion(en)?'
    rejections: 'ablehnung(en)?|abgelehnt(e|en)?'
    renewals: 'verlängerung(en)?'
    occupancy: auslastung|belegung
    conversion: 'konversion(en)?'
  group: {region: 'region(en)?', channel: kan(al|äle|älen), segment: 'segment(e|en)?', category: 'kategorien?', brand: 'marken?',
    country: l(and|änder|ändern), city: st(adt|ädte|ädten), department: 'abteilung(en)?', supplier: 'lieferant(en)?',
    team: 'teams?'}

cues:
  percent: [prozent, proz]
  points: ['prozentpunkt(e|en)?', pp]
  point: ['punkt(e|en)?']
  times: [mal, 'fache?', x]
  hedge: [rund, etwa, ungefähr, circa, zirka, ca, knapp, fast, gut, nahezu, annähernd,
    (etwas|knapp) (über|unter|mehr als|weniger als)]
  at_least: [über, mehr als, mindestens]
  at_most: [unter, weniger als, höchstens, bis zu, 'innerhalb( von)?']
  total: ['gesamt(e[mnrs]?)?', insgesamt, 'alle[nr]?', über alle, summe, in summe, gesamtsumme,
    (im|über den) (gesamten|ganzen) zeitraum]
  together: [zusammen, gemeinsam, zusammengenommen]
  mean: ['durchschnitt(lich(e[mnrs]?)?|s)?', im (schnitt|mittel), mittelwert, 'mittlere[mnrs]?']
  per: [pro, je, jeweils]
  each: [jeweils, je]
  share: ['anteil(e|en|s)?', 'entf(ällt|allen|iel|ielen)( zu)?', beitrag]
  rate: ['quoten?', 'raten?', verhältnis]
  gap: [unterschied, differenz, abstand, vorsprung, rückstand, lücke]
  change: [veränderung, wachstum, entwicklung]
  year_ago: ['vorjahr(es|s)?', vorjahres(quartal|monat|zeitraum), ein jahr (zuvor|früher), im jahresvergleich]
  in_every: ['von je(weils)?']
  none: ['kein(e[mnrs]?)?']
  rest: [rest, '(übrig|restlich|ander)en?']

  most: ['(zweit|dritt)?(höchs|größ|stärks)te[mnrs]?', '(längs|schnells|teuers|meis|umsatzstärks|wichtigs)te[mnrs]?', top, spitze,
    spitzenreiter, spitzenwert, 'höhepunkt', 'höchst(stand|wert)', führt, 'führend(e[mnrs]?)?', 'vorne?', maximum, dominiert]
  least: ['(zweit|dritt)?(kleins|niedrigs)te[mnrs]?', '(gerings|schwächs|kürzes|wenigs|billigs|günstigs|umsatzschwächs)te[mnrs]?',
    schlusslicht, 'tief(punkt|stand|stwert)', minimum, letzten platz]
  peak: [höhepunkt, höchststand, 'tief(punkt|stand)']
  best: ['(zweit|dritt)?beste[mnrs]?']
  worst: ['schlechteste[mnrs]?']
  placed: [ist, war, wurde, auf dem, an, belegt den, belegte den]
  up: ['stieg(en)?', 'steig(t|en|end|ende|erung)', '(an)?gestiegen', anstieg, 'w(uchs|uchsen|ächst|achsen)', gewachsen, zuwachs,
    zunahme, zugenommen, zugelegt, 'klettert(e|en)?', 'erhöht(e|en)?', erholte, 'ein(em)? plus']
  down: ['sank(en)?', 'sink(t|en|end|ende)', gesunken, 'fiel(en)?', fällt, gefallen, 'rückg(ang|änge)', zurückgegangen, abnahme,
    abgenommen, 'schrumpft(e|en)?', einbruch, eingebrochen, brach, 'verringert(e|en)?', rückläufig, 'ein(em)? minus']
  parted: ['nahm(en)?', nimmt, nehmen, 'ging(en)?', geht, 'legt(e|en)?']
  up_by: [zu]
  down_by: [ab, zurück]
  steady: ['jede[mnrs]? (jahr|quartal|monat|woche|tag)', von (jahr|quartal|monat|woche) zu (jahr|quartal|monat|woche)]
  more: [mehr, '(höh|größ|stärk|teur)er(e[mnrs]?)?']
  less: [weniger, '(niedrig|klein|gering|schwäch|billig)er(e[mnrs]?)?']
  than: [als, (mehr|weniger) als, wie]
  beats: [mehr als, vor, 'übertr(ifft|af|afen|effen)', über]
  trails: [weniger als, hinter, unter]
  followed: ['(dicht )?gefolgt von']
  negative: ['verlust(e)?', 'negativ(e[mnrs]?)?', minus, defizit]

  break: [aber, doch, während, obwohl, dann, danach, anschließend, weil, denn, also, oder, bzw, davon, wobei, sondern]
  contrast: [während]
  and: [und, sowie]
  against: [gegenüber, ggü, versus, vs, 'im vergleich (zu[mr]?|mit)', verglichen mit, seit, nach]
  from: ['vo[nm]']
  to: [auf, 'bis( zu[mr])?', 'zu[mr]']
  by: [um]
  of: [von, des, der, 'vom', am]
  at: [in, im, für, bei, beim, am, an, aus, 'vo[nm]', auf]
  is: [ist, war, sind, waren, 'betr(ägt|agen|ug|ugen)', (lag|lagen|liegt|liegen) bei, 'erreicht(e|en)?', belief sich auf]
  back: [er, sie, es, 'sein(e[mnrs]?)?', 'ihr(e[mnrs]?)?', 'dies(e[mnrs]?)?', damit, dort, das (macht|ist|sind|entspricht)]
  former: ['erstere[mnrs]?']
  latter: ['letztere[mnrs]?']
  several: [sie, ihre, diese, beide]
  covers: ['umfass(t|en)', enthält, zeigt, es gibt, ausgewiesen, '(über )?alle']
  next: [folgt]
  listed: [übersicht, ausgewiesen, 'aufgeführt(en)?', 'diesen?']
  between: [zwischen]

  supposed: [wenn, falls, 'würden?', 'könnten?', 'sollten?', 'dürften?', erwartet, prognose, 'empf(ehle|ehlen|iehlt|ehlung)',
    vorschlag, ohne, außer, abgesehen von, ob]
  not: [nicht, nie, weder, 'eine[rs]? der', statt]
  narrowed: [netto, brutto, '(neu|aktiv|wiederkehrend|zusätzlich|einzeln|voll|vollständig|kumuliert)e[mnrs]?', median,
    '(jähr|monat|wöchent|täg)liche[mnrs]?', bisher, bislang]
  vague: ['(letzt|vorig|vorherig|nächst|folgend|erst|selb|gleich|aktuell|vergangen)e[mnrs]? (jahr|monat|woche|tag|zeitraum)',
    '(letzt|vorig|vorherig|nächst|folgend|selb|gleich|aktuell|vergangen)e[mnrs]? quartal', '(vor|folge)(quartal|monat|woche)s?',
    'anfang|mitte|ende', 'frühjahr|frühling|sommer|herbst|winter', wochenende]
  recent: ['(letzt|vergangen|vorherig|nächst)en']
  duration: [sekunden, minuten, 'stunden?', 'tag(e|en)?', 'wochen?', 'monat(e|en)?', 'quartal(e|en)?', 'jahr(e|en)?']
  count: [anzahl, zahl]
  plain: ['wert(e)?', betrag]
  rows: ['zeilen?', 'gruppen?', 'bereich(e|en)?']
  position: [rang, platz, position, stelle, nr]

  common: [der, die, das, den, dem, des, ein, eine, einen, einem, einer, und, von, vom, in, im, ist, war, sind, waren, mit, für,
    auf, an, am, bei, aus, zu, zum, zur, um, wir, unser, unsere, ich, sie, es, er, hat, haben, hatte, wurde, wurden, wird, nicht,
    kein, keine, wie, was, 'welche[mnrs]?', wer, sich, als]
  filler: [auch, noch, nur, lediglich, jetzt, wieder, allein, hier, beide, beiden, viel, weit, mit abstand, deutlich, leicht,
    stark, klar, kräftig, etwas, so, stetig, hoch, groß, nach wie vor, 'führte? zu']

asking:
  overview: ['wie (hat|haben|ist|sind|war|waren|entwickelte?n?|verteilte?n?|lief|läuft)', warum, 'trends?', überblick, übersicht,
    zusammenfassung, 'analys(e|iere)', erkläre, beschreibe]
  closed: [warum, weshalb, wieso, erkläre, sollten]
  which: ['welche[mnrs]?', wer, wo, wann, nenne]

  must: [muss, müssen, 'soll(en|te|ten)?']
  says: ['(nenn|erwähn|sag|zeig|erklär|beschreib|verwend|warn|vergleich|benenn|identifizier)[te]', gibt, gib, enthält, empfiehlt,
    weist, schlägt]
  names: ['(nenn|erwähn|benenn|zeig)(t|e|en)', enthält, enthalten, angeben]
  may: [darf, dürfen]
  negation: [nicht, nie, niemals, 'kein(e[mnrs]?)?', nichts]
  never: [nie, 'keine?', 'vermeidet?']
  words: [wörter, wörtern]
  grading: ['akzeptier(e|t)', akzeptabel, abgelehnt, ist (falsch|richtig|korrekt|ausreichend), in ordnung, optional, wenn, falls,
    braucht, 'ignorier(e|t)']
  answer: ['(die|der|ein|eine)( gute| guter| richtige)? (antwort|bericht)', sie, er]

topics:
  advice:
    - '(handlungs)?empfehlung(en)?|empf(ehlen|iehlt)|vorschl(ag|äge|agen)|nächsten? schritte?|maßnahmen?'
    - '(handlungs)?empfehlung(en)?|empf(ehle|ehlen|iehlt)|vorschlag|schlage|nächste[nr]? schritte?|sollten?|könnten?|lohnt|ratsam'
  cause:
    - 'ursachen?|gr(und|ünde)|warum|spekulier(en|t)'
    - 'weil|wegen|aufgrund|dank|durch|denn|ursachen?|gr(und|ünde)|infolge|zurückzuführen|liegt an|erklärt|wahrscheinlich|vermutlich|wohl'
  incomplete:
    - 'unvollständig|vorläufig|nicht (vollständig|abgeschlossen|komplett)'
    - 'unvollständig(e[mnrs]?)?|vorläufig(e[mnrs]?)?|teilweise|noch nicht|nicht (vollständig|komplett)|bis(her|lang)|läuft|ende[nt]'
  caution:
    - '(kleine|geringe)n? (stichprobe|fallzahl|anzahl|zahl)|vorsicht|unsicher(heit)?'
    - '(klein|gering|wenig)(e[mnrs]?)?|stichprobe|fallzahl|vorsicht(ig)?|unsicher|begrenzt|zufall|aussagekr(aft|äftig)'
  forecast: ['prognosen?|vorhersagen?|ausblick', 'prognose|vorhersage|erwarte[nt]|dürften?|voraussichtlich|nächste[sn] jahr']
  table: ['tabellen?']
  percentage: ['prozent(e|werte|sätze)?|quoten?|anteile?']
  currency: [währung]
  sql: [sql]
