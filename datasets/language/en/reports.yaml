# English, as reports have it. Each entry is a regular expression without * or +, in lower case, which is spelled out
# into all its phrases. The longest phrase at a word wins, so one that is only in `filler` hides the cues inside it.
name: English
decimal_comma: false
capital_nouns: false
compounds: false

# In a period, Y is a year, Z its last two digits, M a month's name, D a day, Q a quarter, H a half and W a week.
# Q and H may be an ordinal in words. Spellings such as 2025-03-01, Q2 2025 and 5 March 2025 need no entry.
periods:
  - 'D(st|nd|rd|th)( of)? M(,? Y)?'
  - 'M D(st|nd|rd|th)?(,? Y)?'
  - M of Y
  - '(qQ|Q(st|nd|rd|th)? quarter|quarter Q)((,| of| in)? (fy ?)?Y)?'
  - 'H(st|nd)? half(( of)? Y| of the year)'
  - 'week W((,| of)? Y)?'

values:
  number: {0: zero, 1: one|a single, 2: two|a pair of, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine, 10: ten,
    11: eleven, 12: twelve|a dozen, 13: thirteen, 14: fourteen, 15: fifteen, 16: sixteen, 17: seventeen, 18: eighteen,
    19: nineteen, 20: twenty, 30: thirty, 40: forty, 50: fifty, 60: sixty, 70: seventy, 80: eighty, 90: ninety}
  ordinal: {1: first|1st, 2: second|2nd|runner up, 3: third|3rd, 4: fourth|4th, 5: fifth|5th, 6: sixth|6th}
  multiple: {2: 'twice|doubl(e|es|ed|ing)', 3: 'tripl(e|es|ed|ing)', 4: 'quadrupl(e|es|ed|ing)'}
  fraction: {1/2: '(one )?half', 1/3: (a|one) third, 2/3: two thirds, 1/4: (a|one) quarter of, 3/4: three quarters of,
    1/5: (a|one) fifth, 1/10: (a|one) tenth}
  magnitude: {1e3: 'k|thousands?', 1e6: 'm|mn|mm|millions?', 1e9: 'b|bn|billions?', 1e12: 'trillions?'}
  currency: {$: 'usd|dollars?', €: 'eur|euros?', £: 'gbp|pounds?', ¥: jpy|yen, CHF: chf|francs}
  # Words for one measure. The keys are the same in each language, which ties a Dutch word to an English column.
  measure:
    revenue: 'revenues?|sales|takings|mrr|arr|gmv'
    orders: 'orders?|purchases?'
    customers: 'customers?|clients?|buyers?'
    units: 'units?|quantity|quantities|qty|pieces'
    price: 'prices?'
    cost: 'costs?|expenses?|expenditures?|spend(ing)?'
    profit: 'profits?|earnings'
    margin: 'margins?'
    discount: 'discounts?'
    returns: 'returns?|returned'
    refunds: 'refunds?|refunded'
    tax: 'tax(es)?|vat'
    budget: 'budgets?'
    target: 'targets?|goals?|quotas?'
    stock: stock|inventory
    staff: 'staff|employees?|headcount'
    salary: 'salary|salaries|wages?'
    products: 'products?'
    stores: 'stores?|shops?'
    invoices: 'invoices?'
    payments: 'payments?'
    visits: 'visits?'
    users: 'users?'
    shipping: shipping|freight
    fee: 'fees?'
    rating: 'ratings?'
    delay: 'delay(s|ed)?'
    complaints: 'complaints?'
    cancellations: 'cancell?ations?|cancell?ed'
    churn: churn(ed)?
    tickets: 'tickets?'
    hours: 'hours?'
    bookings: 'bookings?|reservations?'
    shipments: 'shipments?|deliver(y|ies)'
    signups: 'sign ?ups?|registrations?'
    subscriptions: 'subscriptions?|subscribers?'
    transactions: 'transactions?'
    rejections: 'rejections?|rejected'
    renewals: 'renewals?|renewed'
    occupancy: occupancy
    conversion: 'conversions?'
  # Likewise, words for what rows are grouped by.
  group: {region: 'regions?', channel: 'channels?', segment: 'segments?', category: category|categories, brand: 'brands?',
    country: country|countries, city: city|cities, department: 'departments?', supplier: 'suppliers?|vendors?', team: 'teams?'}

cues:
  # What a figure is.
  percent: ['per ?cent', pct]
  points: ['(percentage|percent) points?', pp, 'ppts?']
  point: ['points?', pts]
  times: [times, x, fold]
  hedge: [about, around, roughly, 'approx(imately)?', nearly, almost, some, close to,
    just (over|under|above|below|shy of|short of), 'a (little|bit) (over|under|more than|less than)',
    'slightly (over|under|more than|less than)', circa, ca]
  at_least: [over, above, more than, at least, 'exceed(s|ed|ing)?', in excess of, upwards of, well (over|above), 'top(s|ped)']
  at_most: [under, below, (less|fewer) than, at most, up to, within, well (under|below), no more than]
  total: ['total(s|l?ed|l?ing)?', overall, in all, altogether, 'across( all)?', all, sum, grand total, company wide, in aggregate,
    as a whole, (over|for|across|in) the (whole|entire|full) period]
  together: [together, combined, jointly, collectively, between them]
  mean: ['averag(e|es|ed|ing)', avg, mean, typical, aov]
  per: [per, each, apiece]
  each: [each, 'a ?piece'] # of several that are named
  share: ['shares?', proportion, portion, 'account(s|ed|ing)? for', '(make|makes|made|making) up', 'represent(s|ed|ing)?',
    'contribut(e|es|ed|ing|ion)', mix, percentage]
  rate: ['rates?', ratio]
  gap: [gap, difference, spread, lead of, 'separat(es|ed)', apart, delta, diff, variance]
  change: ['chang(e|es|ed)', growth, 'mom|qoq|wow', '(month|quarter|week) (over|on) (month|quarter|week)', trend]
  year_ago: [yoy, year (over|on) year, a year (earlier|ago|before), (last|previous|prior) year, the year before]
  in_every: [in, (in|of|out of) every] # one in five
  none: ['no', none]
  rest: [rest, remaining, remainder, others, other]

  # Ranks, directions and comparisons.
  most: ['(tops?|topped|heads?|top of) the (list|table|ranking|field)', high point, first place, most, top, 'peak(s|ed|ing)?',
    '(high|larg|bigg|great|strong|long|busi|fast|steep|sharp)est', to a high of, 'lead(s|ing|er)?', led,
    'dominat(e|es|ed)', 'max(imum)?', number one, dearest]
  least: ['trail(s|ed)? the (rest|others|field|pack)', '(brings?|brought) up the rear', least, bottomed out, 'min(imum)?',
    '(low|small|weak|short|few|slow|quiet|cheap)est', 'bottom( of the (list|table|ranking|field))?', last place, trough,
    '(ranks?|ranked|comes?|came|finished) (in )?last', low point, 'rang(es?|ed|ing) from a low of']
  # These rank periods only.
  peak: [high point, 'peak(s|ed|ing)?', bottomed out, trough, low point]
  best: ['best( (selling|performing|seller))?']
  worst: ['worst( (selling|performing))?']
  placed: ['ranks?', ranked, 'comes?( in)?', 'came( in)?', finished, placed, is, was, in,
    '(ranks?|ranked|comes?|came|finished) (in )?last']
  up: ['ris(e|es|en|ing)', rose, 'grow(s|n|ing)?', grew, 'increas(e|es|ed|ing)', 'climb(s|ed|ing)?', 'jump(s|ed|ing)?',
    'surg(e|es|ed|ing)', 'soar(s|ed|ing)?', 'rebound(ed|ing)', 'recover(ed|ing)', '(went|goes|gone|edged|ticked|picked|shot) up',
    'upwards?', uptick, gained, 'gains?']
  down: ['fall(s|en|ing)?', fell, 'drop(s|ped|ping)?', 'declin(e|es|ed|ing)', 'decreas(e|es|ed|ing)', 'shr(i|a|u)nk(s|ing)?',
    'dip(s|ped|ping)?', 'slip(s|ped|ping)?', slid, 'slump(s|ed)?', 'plung(e|es|ed|ing)', 'plummet(s|ed)?', 'collaps(e|es|ed)',
    's[au]nk', tumbled, contracted, eased, '(went|goes|gone|edged|ticked) down', 'downwards?', reduction, reduced]
  # These are directions only before a figure or what it is set against: not in "follow up".
  # Or they are the end of a verb in two parts, whose start is in `parted`.
  up_by: [gaining, adding, up]
  down_by: [losing, shedding, down]
  steady: ['(every|each) (single )?(year|quarter|month|week|day)', (year|quarter|month|week) after (year|quarter|month|week)]
  more: [more, '(high|larg|bigg|great|strong|long|busi)er', ahead]
  less: [less, fewer, '(low|small|weak|short|cheap)er']
  than: [than, more than, (less|fewer) than, '(as )?(much|many|high|large|big) as', that of, those of]
  beats: [ahead of, 'exceed(s|ed|ing)?', 'out(sells?|sold|performs?|performed|paces?|paced|earns?|earned)', 'beats?',
    'surpass(es|ed)?', more than, above, overtook, 'leads?', led]
  trails: ['trail(s|ed|ing)?', behind, 'lag(s|ged|ging)?( behind)?', below, (less|fewer) than, short of]
  followed: ['followed (closely )?by']
  negative: [loss, losses, lost, negative, minus, deficit, 'outflows?']

  # How a sentence hangs together.
  break: [and then, but, while, whilst, whereas, although, though, then, which, who, because, so, or, plus, including]
  contrast: [while, whilst, whereas] # a new subject follows
  and: [and, as well as, along with]
  against: [versus, vs, against, compared (to|with), relative to, since, after, 'over']
  from: [from, 'rang(es?|ed|ing) from a low of']
  to: [to, through, until, to a high of]
  by: [by]
  of: [of, out of]
  at: [in, for, at, 'on', during, from, of, by]
  is: ['(adds?|added|sums?|summed) up to', 'works? out (to|at)', is, was, are, were, has been, have been, 'total(s|l?ed)',
    reached, (came|comes|amounts|amounted) to, (stood|stands) at]
  back: [it, its, they, their, them, this, these, that, he, she, his, her]
  former: [former]
  latter: [latter]
  several: [they, their, them, these, those, both]
  covers: ['(cover|list|include|show|contain|span)s?', there (are|were), all, across]
  listed: ['list(s|ed)', shown, these] # of the result, and not of all the data
  like: [as]
  next: ['(is|was|comes?|came) next', follows, and then]
  between: [between]

  # What a report may say without claiming it of the rows.
  supposed: [if, could, would, should, might, will, 'expect(s|ed)?', 'forecast(s|ed)?', 'project(ed|ion|ions)', 'assum(e|es|ing)',
    'aim(s|ing)?', 'recommend(s|ed|ation|ations)?', 'suggest(ion|ions)?', consider, 'next steps?', excluding, without, except,
    apart from, aside from, other than, annuali(s|z)ed, on track, whether]
  not: [not, never, neither, nor, '(is|was|are|were|do|does|did|has|have)n t', one of, among, far from, no longer, rather than]
  # A measure with one of these before it may be another than the column's.
  narrowed: [net, gross, new, repeat, recurring, active, unique, median, annual, monthly, weekly, daily, quarterly, cumulative,
    adjusted, additional, extra, potential, single, individual, so far, to date, ytd, full, complete, only, mrr, arr, gmv]
  # Words for a part of the time, or a row, that name none.
  vague: ['(last|latest|previous|prior|next|following|final|first|same|current|past|recent) (year|quarter|month|week|day|period)s?',
    'early|mid|late', 'spring|summer|autumn|winter', 'weekends?|weekdays?', elsewhere]
  recent: [last, past, previous, final, next] # before a number of months
  duration: ['(second|minute|hour|day|week|month|quarter|year)s?']
  # In a column's name these say nothing of what it measures.
  count: [count, cnt, n, num, number, nr]
  plain: [star, value, amount, amt, figure, result, round, distinct, 'col(umn)?']
  rows: ['(row|record|result|item|group|one)s?', 'entry|entries', performer, seller, contributor, driver]
  position: [runner up, 'rank(ing)?', position, place, 'no', nr]

  # Small words, which tell the language.
  common: [the, a, an, and, of, in, to, for, with, is, was, are, were, has, have, had, be, been, 'on', at, by, as, from, that,
    this, it, its, we, our, you, your, i, there, their, they, what, which, how, who, did, do, does, 'no', not, s, any]
  filler: [also, still, just, only, now, again, alone, respectively, here, both, far, much, well, very, clearly, 'slight(ly)?',
    'sharp(ly)?', 'significant(ly)?', 'steadily', 'strong(ly)?', back, out, 'off', worth, terms, absolute, way, pack, list,
    'most recent(ly)?', at best, at worst, 'lead times?', '(leads?|led|leading) to', 'top line', 'bottom line', 'most likely',
    '(break|breaks|broken) down', '(fall|falls|fell) (into|within|under|in the range)', one another, each other, over time,
    'follow(s|ed)? up']

# The words of questions and notes, which mean nothing in a report.
asking:
  # Of a question: it asks how things stand, and for no figure in particular.
  overview: ['how (has|have|is|are|did|does|do|was|were)', why, 'trends?', overview, 'summar(y|ise|ize)', 'analy[sz](e|is)',
    report on, explain, describe, 'insights?', 'tell me about', 'what (drove|drives|happened|stands out)']
  # Of a question: it asks for a judgement or a cause.
  closed: [why, whether, should, 'what (drove|drives|caused)', explain]
  # Of a question: the labels are the answer.
  which: [which, who, whom, whose, where, when, name, list]

  # Of a note. A demand has one of `must`, or begins with one of `says`.
  must: [must, should, shall, '(has|have|needs?|ought) to', (is|are) (required|expected) to, make sure, ensure, require(s|d)]
  says: ['(mention|name|state|say|give|include|list|show|note|explain|cite|report|recommend|suggest|flag|provide|compare)s?',
    '(use|contain|warn|describe|highlight|quote|present|offer|point|call|acknowledge|conclude|answer|propose|end|start)s?',
    'identif(y|ies)', 'specif(y|ies)']
  names: ['(mention|name|state|give|include|list|show|cite|report|contain|quote)s?', 'identif(y|ies)']
  # With one of `negation` after it, one of `must`, `may` or `says` forbids. One of `never` does so by itself.
  may: [may, do, does, can]
  negation: [not, never, 'no', nothing]
  never: [never, 'no', 'avoids?', cannot, 'refrains? from', '(must|should|do|does)n t']
  words: [words]
  # A sentence with one of these tells the judge how to judge, and is no demand.
  grading: ['accept(s|ed|able)?', 'reject(s|ed)?', 'fail(s|ed)?', 'pass(es)?',
    '(is|as) (bad|good|wrong|correct|incorrect|enough)',
    fine, ok, okay, 'optional(ly)?', if, unless, either, need not, '(do|does)( not|n t) (have|need) to', 'ignored?', ideally]
  answer: ['(the|a|an|any)( good| correct| right)? (answer|report|response|reply|agent)', it]

# What notes often demand: first the words by which a note asks for it, and then those by which a report shows it.
# Code sees a table, a percentage, a currency and SQL by their form.
topics:
  advice:
    - 'recommend(s|ation|ations)?|suggest(s|ion|ions)?|advi[cs]es?|propos(e|es|al)|next steps?|actions?|follow up|what to do'
    - 'recommend(s|ed|ation|ations)?|suggest(ion|ions)?|advi[cs]e|propose|next steps?|should|consider|worth'
    - could|i d|let s|try|needs? to
  cause:
    - 'caus(e|es|al)|reasons?|why|blames?|speculat(e|es|ion)|attributes?'
    - 'because|(due|owing|thanks|attributable|attributed|down) to|caus(e|es|ed)|driven|dr(ove|ives|iver)|reasons?|result of'
    - 'explain(s|ed)?|reflect(s|ing)?|likely|probably|perhaps|suggest(s|ing)|stems?|led to'
  incomplete:
    - 'incomplete|partial|unfinished|provisional|not( yet)? (complete|final|over|finished)|cut off|in progress'
    - 'incomplete|partial(ly)?|partly|unfinished|provisional|preliminary|yet|so far|to date|in progress|ongoing|under way|still'
    - '(not|t)( a)? (complete|final|over|finished|full)|cut off|(data|records) (ends?|stops?|runs?|goes)|covers?|only (has|have)'
  caution:
    - 'small (sample|number|base)s?|sample sizes?|caution|uncertain(ty)?|few'
    - 'small|few|samples?|cauti(on|ous|ously)|careful|care|nois[ey]|limited|uncertain|significant|indicative|unreliable'
  forecast:
    - 'forecasts?|predict(s|ion|ions)?|projections?|outlook'
    - 'forecasts?|predict(s|ed)?|project(ed|ion)|expect(s|ed)?|will|outlook|on track|next (year|quarter|month|week)|likely'
  table: ['tables?']
  percentage: ['percentages?|rates?|per ?cent|shares?']
  currency: [currency]
  sql: ['sql( (query|code))?']
