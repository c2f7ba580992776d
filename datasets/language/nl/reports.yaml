# Dutch. en/reports.yaml says what each list is for.
name: Dutch
decimal_comma: true
capital_nouns: false
compounds: true
before_tens: [en, ën]
one: een

periods:
  - '(kQ|qQ|Q(e|de|ste)? kwartaal|kwartaal Q)((,| van| in)? Y)?'
  - 'H(e|de|ste)? (helft van|halfjaar( van)?) Y'
  - 'H(e|de|ste)? (halfjaar|jaarhelft)'
  - 'week W((,| van)? Y)?'

values:
  number: {0: nul, 1: één, 2: twee, 3: drie, 4: vier, 5: vijf, 6: zes, 7: zeven, 8: acht, 9: negen, 10: tien, 11: elf, 12: twaalf,
    13: dertien, 14: veertien, 15: vijftien, 16: zestien, 17: zeventien, 18: achttien, 19: negentien, 20: twintig, 30: dertig,
    40: veertig, 50: vijftig, 60: zestig, 70: zeventig, 80: tachtig, 90: negentig}
  ordinal: {1: eerste|op één, 2: tweede|op (een|één) na, 3: derde|op twee na, 4: vierde, 5: vijfde, 6: zesde}
  multiple: {2: 'dubbele?|tweemaal|verdubbel(d|de|den|t|ing)', 3: 'driemaal|verdrievoudig(d|de|den|t|ing)', 4: viermaal,
    5: vijfmaal, 6: zesmaal, 7: zevenmaal, 8: achtmaal, 9: negenmaal, 10: tienmaal}
  fraction: {1/2: de helft, 1/3: (een|één) derde, 2/3: twee derde, 1/4: een kwart, 3/4: 'drie ?kwart', 1/5: (een|één) vijfde,
    1/10: (een|één) tiende}
  magnitude: {1e3: k|duizend|dzd, 1e6: m|mln|miljoen, 1e9: mld|miljard, 1e12: biljoen}
  currency: {$: 'usd|dollars?', €: 'eur|euro( s)?', £: gbp|pond, ¥: jpy|yen, CHF: chf|frank}
  measure:
    revenue: 'omzet(ten)?|verko(op|pen)|opbrengst(en)?|revenue'
    orders: 'orders?|bestelling(en)?'
    customers: klant(en)?
    units: stuks|eenheden|hoeveelheid|afzet
    price: prijs|prijzen
    cost: kosten|uitgaven|besteding(en)?
    profit: winst(en)?
    margin: 'marges?'
    discount: korting(en)?
    returns: 'retour(en|s|zendingen)?|geretourneerde?'
    refunds: terugbetaling(en)?
    tax: belasting(en)?|btw
    budget: budget(ten)?|begroting
    target: doel(stelling)?(en)?
    stock: voorra(ad|den)
    staff: 'medewerkers?|werknemers?|personeel'
    salary: salaris(sen)?|lo(on|nen)
    products: product(en)?
    stores: 'winkels?|filia(al|len)'
    invoices: factu(ur|ren)
    payments: betaling(en)?
    visits: bezoek(en)?
    users: 'gebruikers?'
    shipping: verzendkosten|vracht
    fee: vergoeding(en)?|honorarium
    rating: beoordeling(en)?
    delay: vertraging(en)?
    complaints: klacht(en)?
    cancellations: 'annulering(en)?|geannuleerde?'
    churn: verloop|opzegging(en)?
    tickets: 'tickets?'
    hours: u(ur|ren)
    bookings: 'boeking(en)?|reservering(en)?'
    shipments: 'zending(en)?|levering(en)?'
    signups: 'aanmelding(en)?|registraties?'
    subscriptions: 'abonnement(en)?|abonnees?'
    transactions: 'transacties?'
    rejections: 'afwijzing(en)?|afgewezen'
    renewals: 'verlenging(en)?'
    occupancy: bezetting
    conversion: 'conversies?'
  group: {region: 'regio( s)?', channel: kana(al|len), segment: 'segment(en)?', category: 'categorie(ën)?', brand: 'merk(en)?',
    country: 'land(en)?', city: stad|steden, department: 'afdeling(en)?', supplier: 'leveranciers?', team: 'teams?'}

cues:
  percent: [procent, pct]
  points: ['procentpunt(en)?', pp]
  point: ['punt(en)?']
  times: [keer, maal, x]
  hedge: [ongeveer, circa, ca, 'rond( de)?', zo n, bijna, ruwweg, grofweg, krap, ruim, net geen,
    '(net|iets) (boven|onder|meer dan|minder dan)( de)?']
  at_least: [meer dan, 'boven( de)?', minstens, minimaal, ten minste, ruim]
  at_most: [minder dan, 'onder( de)?', hoogstens, maximaal, binnen]
  total: ['tota(al|le|len)', in totaal, alle, over alle, som, al met al, 'gehele?', als geheel,
    '(over|in) de (ge)?hele periode']
  together: [samen, 'gezamenlijke?', bij elkaar, opgeteld]
  mean: ['gemiddelde?', gem]
  per: [per, elk, ieder]
  each: [elk, ieder]
  share: [aande(el|len), goed voor, deel, percentage, bijdrage]
  rate: [percentage, ratio, graad, verhouding]
  gap: [verschil, kloof, voorsprong, achterstand, afstand]
  change: [verandering, groei, mutatie, ontwikkeling]
  year_ago: [jaar op jaar, een jaar (eerder|geleden), vorig jaar, het jaar (ervoor|daarvoor)]
  in_every: [op de, (op|van) elke]
  none: [geen]
  rest: [rest, 'overige?', resterende, andere]

  most: ['(hoog|groot|sterk|lang|druk|snel|duur|belangrijk)ste?', 'meeste?', top, 'piek(te|ten)?', hoogtepunt, koploper, leidt,
    bovenaan, aan kop, (staat|stond) op (een|één), maximum, domineert]
  least: ['(laag|klein|zwak|kort|traag|goedkoop|rustig)ste?', 'minste?', dieptepunt, hekkensluiter, onderaan, minimum,
    laatste plaats]
  peak: ['piek(te|ten)?', hoogtepunt, dieptepunt]
  best: ['beste?( verkochte)?']
  worst: ['slechtste?']
  placed: [komt op, staat, stond, is, was, werd, op de, eindigt, eindigde]
  up: ['ste(eg|gen)', 'stijg(t|en|ing|ende?)', gestegen, 'groei(t|de|den|en)', gegroeid, toename, toegenomen, 'kl(om|imt)',
    omhoog, herstelde, opgelopen]
  down: ['daal(t|de|den)', 'dal(en|ing|ende?)', gedaald, afname, afgenomen, 'zakt(e|en)?', gezakt, 'kr(omp|impt|imp)', gekrompen,
    omlaag, terugval, kelderde, teruggelopen]
  parted: ['nam(en)?', neemt, nemen, 'liep(en)?', loopt, 'viel(en)?']
  up_by: [toe]
  down_by: [af, terug]
  steady: [(elk|elke|ieder|iedere) (jaar|kwartaal|maand|week|dag)]
  more: [meer, 'hogere?', 'grotere?', 'sterkere?', 'duurdere?']
  less: [minder, 'lagere?', 'kleinere?', 'zwakkere?', 'goedkopere?']
  than: [dan, (meer|minder) dan, (zoveel|zo (veel|hoog|groot)) als, als]
  beats: [meer dan, boven, 'overtr(eft|of|offen)', vóór]
  trails: [minder dan, 'achter( (op|bij))?', onder]
  followed: ['(op de voet )?gevolgd door']
  negative: [verlies, negatie(f|ve), min, tekort]

  break: [maar, terwijl, hoewel, daarna, vervolgens, waarna, omdat, want, dus, of, oftewel, ofwel, waarvan, wat]
  contrast: [terwijl]
  and: [en, evenals]
  against: ['tegen(over)?', versus, vs, ten opzichte van, t o v, vergeleken met, sinds, na]
  from: [van, vanaf]
  to: [naar, tot, tot en met, t m]
  by: [met]
  of: [van, van de, op de]
  at: [in, voor, op, bij, van, uit, aan]
  is: [is, was, zijn, waren, 'bedr(aagt|agen|oeg|oegen)', (kwam|komt) uit op]
  back: [hij, zij, ze, hun, haar, dit, deze, dat, daarmee, daar]
  former: [eerstgenoemde]
  latter: [laatstgenoemde]
  several: [ze, zij, hun, deze, beide]
  covers: ['(omvat|bevat)(ten)?', toont, er (zijn|waren), '(over )?alle']
  next: [daarna komt, volgt]
  listed: [overzicht, 'getoonde?', genoemde, deze]
  between: [tussen]

  supposed: [indien, 'zou(den)?', 'z(al|ullen)', 'verwacht(e|ing)?', prognose, 'advi(es|seer|seren)', 'aanbevel(ing|ingen)',
    stel voor, streef, overweeg, exclusief, zonder, behalve, afgezien van]
  not: [niet, nooit, noch, (een|één) van de, in plaats van]
  narrowed: [netto, bruto, nieuwe, terugkerende, actieve, unieke, 'media(an|ne)', '(jaar|maande|weke|dage)lijkse', cumulatieve,
    extra, tot nu toe, 'volledige?', enige]
  vague: ['(laatste|vorige?|voorgaande|volgende?|eerste|afgelopen|huidige|dezelfde|hetzelfde) (jaar|kwartaal|maand|week|dag|periode)',
    'begin|medio|eind', 'lente|voorjaar|zomer|herfst|najaar|winter', weekend, elders]
  recent: [laatste, afgelopen, voorgaande, komende]
  duration: [seconden, minuten, u(ur|ren), 'dag(en)?', we(ek|ken), 'maand(en)?', kwarta(al|len), ja(ar|ren)]
  count: ['aantal(len)?']
  plain: [waarde, bedrag]
  rows: ['rij(en)?', 'groep(en)?']
  position: [rang, positie, plaats, plek, nr]

  common: [de, het, een, en, van, in, is, was, zijn, waren, met, voor, op, aan, bij, uit, naar, dat, die, dit, er, we, wij, onze,
    ons, u, uw, je, ik, heeft, hebben, had, werd, werden, wordt, niet, geen, hoe, wat, welke, welk, hoeveel, wie, door, om, te,
    over]
  filler: [ook, nog, slechts, maar liefst, nu, weer, alleen, respectievelijk, hier, beide, veel, veruit, duidelijk, licht, sterk,
    fors, flink, scherp, iets, toen, meest recente, zo, gestaag]

asking:
  overview: [hoe (is|zijn|heeft|hebben|was|waren|gaat|ging|ontwikkel(t|de)|verliep), waarom, 'trends?', overzicht, samenvatting,
    'analyse(er)?', verklaar, beschrijf]
  closed: [waarom, waardoor, verklaar, moeten]
  which: ['welke?', wie, waar, wanneer, noem]

  must: ['moet(en)?', dient, dienen, hoort, vereist]
  says: ['(noem|vermeld|toon|bevat|verklaar|adviseer|gebruik|waarschuw|vergelijk|benoem|identificeer)t?', 'geeft?', 'zegt?',
    'beschrijft?', 'beveelt?', 'legt?', 'wijst?', 'stelt?']
  names: ['(noem|vermeld|benoem)(t|en)?', 'geeft?', geven, 'bevat(ten)?', 'toont?', tonen]
  may: [mag, mogen]
  negation: [niet, geen, nooit, niets]
  never: [nooit, geen, 'vermijdt?']
  words: [woorden]
  grading: ['accepteert?', acceptabel, 'afgekeurd|goedgekeurd', is (fout|goed|juist|onjuist|voldoende), prima, optioneel, indien,
    tenzij, hoeft, 'negeert?']
  answer: ['(het|een)( goed| juist)? (antwoord|rapport|verslag)', het]

topics:
  advice:
    - 'aanbevel(en|ing|ingen)|beveelt|advi(es|seer|seert|seren)|(vervolg|volgende )stap(pen)?|acties?|voorstel(len)?'
    - 'aanbevel(en|ing|ingen)|beveel|advi(es|seer|seren)|raad|raden|(vervolg|volgende )stap(pen)?|stel voor|overweeg|moet(en)?|zou(den)?'
  cause:
    - 'oorza(ak|ken)|reden(en)?|waarom|specule(er|ert|ren)'
    - 'omdat|doordat|door|vanwege|dankzij|want|oorza(ak|ken)|reden(en)?|gevolg|te wijten|verkla(art|ring)|waarschijnlijk|vermoedelijk'
  incomplete:
    - 'onvolledig|incompleet|voorlopig|niet (compleet|volledig|af|voorbij|afgerond)'
    - 'onvolledige?|incomple(et|te)|voorlopige?|gedeeltelijk|deels|nog niet|niet (compleet|volledig)|tot nu toe|loopt|lopen|eindig(t|en)'
  caution:
    - 'kleine? (aantal|aantallen|steekproef)|voorzichtig(heid)?|onzeker(heid)?|weinig'
    - 'kleine?|weinig|steekproef|voorzichtig(heid)?|onzeker|beperkte?|toeval|indicatie(f|ve)'
  forecast: ['prognoses?|voorspel(len|ling|lingen)', 'prognose|voorspel(d|ling)|verwacht(e|en|ing)?|z(al|ullen)|volgend jaar']
  table: ['tabel(len)?']
  percentage: ['percentages?|procenten|aande(el|len)']
  currency: [valuta|munteenheid]
  sql: [sql]
