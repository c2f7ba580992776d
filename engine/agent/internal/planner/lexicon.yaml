# The English of business questions. A word that is neither here nor a name in the data ends the search for a plan.

# Cues say what to do with the names around them.
cues:
  count: [how many, number of, numbers of, count, counts, count of, amount of different, no of, how often, how many times, tally of, headcount]
  total: [total, totals, sum, sum of, sum up, add up, in total, totalled, totaled, aggregate, cumulative total of]
  how much: [how much, amount of, how big, how large, how high]
  average: [average, avg, mean, on average, averaged, averages]
  distinct: [distinct, different, unique, separate]
  most: [most, highest, largest, biggest, greatest, maximum, max, best, strongest, leads, lead, peak, the top most]
  least: [least, lowest, smallest, fewest, minimum, min, worst, weakest, poorest]
  top: [top, leading]
  bottom: [bottom]
  often: [common, commonly, frequent, frequently, often, popular, frequently used, commonly used, used, times]
  sorted: [sort, sorted, sort by, sorted by, order by, ordered by, order the results by, order them by, in order of,
    in the order of, arranged by]
  ranked: [rank, ranked, ranking, rankings, leaderboard]
  descending: [descending, descending order, decreasing order, desc, highest first, largest first, biggest first,
    highest to lowest, best to worst, largest to smallest, high to low, most to least, most to fewest, highest to the lowest]
  ascending: [ascending, ascending order, increasing order, asc, lowest first, smallest first, lowest to highest,
    smallest to largest, low to high, least to most, lowest to the highest, alphabetical order, alphabetically,
    ordered alphabetically]
  by: [by, in terms of, based on, according to, measured by, ranked by]
  each: [per, each, every, across, between, for each, in each, by each, split by, grouped by, group by, broken down by, broken out by,
    breakdown by, split across, down by, for every, for different, for the different, by the different, across the different]
  breakdown: [breakdown, break, break down, broken down, distribution, split, mix]
  which: [which, who, what are, what were, who are, list of, list all, list the]
  and: [and, ',', '&', as well as, along with, together with, plus, with their, with its, alongside]
  or: [or]
  name: [name, names]
  kind: [type, types, kind, kinds]
  together: [together, combined, altogether]
  not: [not, non, didn t, don t, doesn t, haven t, hasn t, aren t, isn t, wasn t, weren t, excluding, exclude, excludes,
    excluded, except, except for, other than, outside, apart from, besides, ignoring, ignore, ignores, leave out,
    leaves out, leaving out, not counting, not including, filter out]
  none: ['no', never, without, zero, not any, not a single]
  above: [more than, greater than, higher than, larger than, bigger than, above, over, exceeding, exceed, exceeds, exceeded,
    in excess of, '>']
  at least: [at least, no less than, no fewer than, not less than, '> =', greater than or equal to, a minimum of]
  under: [less than, fewer than, lower than, smaller than, below, under, <]
  at most: [at most, no more than, not more than, up to, < =, less than or equal to, a maximum of]
  or more: [or more, or higher, or above, or greater, and up, and above, or later, onwards, onward]
  or less: [or less, or fewer, or lower, or below, and under, or earlier]
  between: [between]
  to: [to, through, thru, until, till, up until]
  before: [before, prior to, earlier than]
  after: [after, later than]
  since: [since, starting, starting from, on or after]
  share: [share, percentage, percent, '%', pct, rate, what part, how much of, contribution]
  fraction: [fraction, proportion]
  versus: [compare, compared, compares, comparing, comparison, vs, versus, than, against, stack up, side by side]
  greater: [more, higher, bigger, larger, greater, better, fewer, less, lower, smaller]
  change: [change, changed, changes, difference, differ, grow, grew, grown, growth, increase, increased, rise, rose,
    up, go up, went up, gone up, how much more, how many more, how much higher, how much lower, how much less,
    how many fewer, up or down, develop, developed]
  fall: [fall, fell, fallen, drop, dropped, decline, declined, decrease, decreased, down,
    go down, went down, gone down, shrink, shrank]
  fiscal: [fiscal, financial, in fiscal terms]
  calendar: [calendar]
  sold: [sell, sells, sold, selling, buy, buys, bought, buying, purchase, purchased, purchases, purchasing, shift, shifted]
  earned: [earn, earns, earned, earning, make, makes, made, bring in, brings in, brought in, bring, brings, brought, spend,
    spends, spent, spending, take in, took in, generate, generates, generated, pull in, pulled in, money, worth,
    turn over, turned over]
  # These two mean something only in a conversation.
  again: [what about, how about, now, instead, same, the same, that again]
  those: [those, these, them, that one]
  also: [also, too, as well, further, add]
  # These mean something only in an instruction, or in a question for a report.
  only: [only, always, must, should, by default, unless asked otherwise, unless stated otherwise]
  include: [include, includes, included, including]
  report: [why, overview, summary, summarise, summarize, analyse, analyze, analysis, explain, report, report on, review,
    investigate, tell me about, doing, going, perform, performed, performing, performance, fare, fared, faring, drove,
    drives, drivers, behind, insights, happened to, brief, short, write, main, key, describe, picture]

parts:
  year: [year, years, fy]
  quarter: [quarter, quarters]
  month: [month, months]
  week: [week, weeks]
  day: [day, days]

# A sentence that opens with one of these asks for what follows, whatever the data calls by the same word.
openers: [name, list, return, identify, display, state, output]

# Light words say nothing of which rows are meant.
light: [a, an, the, all, any, our, ours, my, your, their, its, it, they, we, us, i, me, you, s, ve, re, d, ll, m, there,
  here, is, are, was, were, be, been, being, am, do, does, did, done, have, has, had, having, get, gets, got, gotten, can,
  could, would, will, of, in, 'on', at, for, from, with, as, into, within, during, among, amongst, about, via, using, use,
  that, this, where, whose, whom, when, what, whats, how, please, kindly, thanks, thank you, hi, hello, hey, ok, okay,
  so, just, quick, quickly, show, tell, give, find, find out, see, know, need, want, like to, wondering, let, provide, pull,
  pull up, fetch, calculate, compute, work out, check, look at, look like, looks like, plot, chart, graph, figure, figures,
  numbers, results, result, data, database, dataset, table, records, recorded, on record, on file, overall, ever, so far,
  to date, all time, currently, right now, still, yet, look up, make up, makes up, made up, out, exactly, equal to, equals, '=', called, named, located,
  based, respective, respectively, corresponding, entire, whole, company, business, inclusive, in all, single, one, ones,
  dollars, us dollars, usd, euros, terms, period, actually, really, each of, of all time, end up, ended up,
  lifetime, counting, considering, is enough, will do, is fine, curious, remind, any idea]

# Verbs that any row does by being there. Each is known by its stem.
verbs: [place, take, took, taken, come, came, go, went, occur, happen, exist, carry, stock, offer, hold, held, run, ran,
  operate, live, reside, belong, contain, process, handle, log, put, see, saw, seen, account, represent, contribute,
  achieve, produce, serve, list, manage, move, work, book, post, write, written, submit, enter, ring, rang, sit, fall,
  issue, prescribe, send, sent, perform, fare, report]
# These say nothing about an amount, but might about which rows to count: an order need not be paid.
verbs of amounts: [pay, paid, charge, collect, receive, cost, incur, bill, owe, give, gave, given, trade, transact, amount, close]

# Other words for the same, tried at a cost. The first that the data has is the likeliest.
paraphrases:
  - {words: [sales, turnover, takings, income, earnings, proceeds, revenues, value, spend, spending, sales value,
      sales amount, sales revenue, dollar value, gross sales], mean: [revenue]}
  - {words: [units, volume, pieces, items, qty, unit sales, sales volume], mean: [quantity]}
  - {words: [quantity, volume], mean: [units]}
  - {words: [client, buyer, shopper, account, purchaser, who], mean: [customer, user]}
  - {words: [customer], mean: [client, user]}
  - {words: [who], mean: [salesperson, employee, member, patient, person, client]}
  - {words: [people], mean: [customer, user, employee, person, patient]}
  - {words: [item, article, sku, goods, merchandise], mean: [product]}
  - {words: [product], mean: [item, article]}
  - {words: [shop, branch, outlet, location], mean: [store]}
  - {words: [store], mean: [shop, branch]}
  - {words: [salespeople, salesman, salesmen, sales person, sales people, rep, sales rep, seller], mean: [salesperson]}
  - {words: [staff, worker], mean: [employee]}
  - {words: [supplier], mean: [vendor]}
  - {words: [vendor], mean: [supplier]}
  - {words: [vehicle], mean: [car]}
  - {words: [purchase, deal, transaction], mean: [order, sale]}
  - {words: [trade], mean: [transaction]}
  - {words: [town], mean: [city]}
  - {words: [nation, market], mean: [country]}
  - {words: [country], mean: [nation]}
  - {words: [area, territory], mean: [region]}
  - {words: [brand, manufacturer, maker], mean: [make, brand, manufacturer]}
  - {words: [colour], mean: [color]}
  - {words: [kind, type, product line, product group, product type], mean: [type, category]}
  - {words: [category], mean: [type]}
  - {words: [customer type, customer group, type of customer], mean: [segment]}
  - {words: [state], mean: [status]}
  - {words: [sex], mean: [gender]}
  - {words: [gender], mean: [sex]}
  - {words: [cost, costs, priced, list for, sell for, sold for, go for], mean: [price]}
  - {words: [shipping, shipping cost, shipping charge, delivery fee, delivery cost, delivery charge, postage],
      mean: [shipping fee, freight]}
  - {words: [pay, paid], mean: [payment]}
  - {words: [sold], mean: [sell]}
  - {words: [bought, purchase], mean: [buy]}
  - {words: [canceled, cancelation], mean: [cancelled]}
  - {words: [failure, unsuccessful], mean: [fail]}
  - {words: [succeed], mean: [success]}
  - {words: [sent back, came back], mean: [returned]}
  - {words: [join, sign up, register, new, acquire, onboard], mean: [signup, join, registration, created]}
  - {words: [usa, america, american, united states], mean: [us, usa]}
  - {words: [uk, britain, british, united kingdom], mean: [gb, uk]}
  - {words: [priciest, dearest, costliest, most expensive, most costly, highest priced, cost the most], mean: [most price, most cost]}
  - {words: [cheapest, least expensive, lowest priced, cost the least], mean: [least price, least cost]}
  - {words: [more expensive than, dearer than, pricier than, cost more than, cost over], mean: [price above]}
  - {words: [cheaper than, cost less than, cost under], mean: [price under]}
  - {words: [oldest], mean: [most age]}
  - {words: [youngest], mean: [least age]}
  - {words: [older than], mean: [age above]}
  - {words: [younger than], mean: [age under]}
  - {words: [heaviest], mean: [most weight]}
  - {words: [lightest], mean: [least weight]}
  - {words: [tallest], mean: [most height]}
  - {words: [longest], mean: [most length, most duration]}
  - {words: [latest, newest, most recent], mean: [most date]}
  - {words: [earliest], mean: [least date]}
  - {words: [rated], mean: [rating]}
  - {words: [first and last name, full name], mean: [first_name and last_name]}
  - {words: [weigh], mean: [weight]}
  - {words: [begin, began, begun, kick off, commence, launch], mean: [start]}
  - {words: [finish, conclude, wrap up], mean: [end]}
  - {words: [recruit, employed, taken on], mean: [hire]}
  - {words: [dispatch, sent out], mean: [shipped]}
  - {words: [women], mean: [female]}
  - {words: [men], mean: [male]}
  - {words: [web, internet, website, ecommerce], mean: [online]}
  - {words: [busiest], mean: [most often]}
  - {words: [quietest], mean: [least often]}
  - {words: [best seller, bestseller, top seller, biggest seller], mean: [product most sold]}
  - {words: [worst seller], mean: [product least sold]}
  - {words: [bestselling], mean: [most sold]}
  - {words: [yearly, annual, annually, year by year, year to year], mean: [each year]}
  - {words: [quarterly, quarter by quarter], mean: [each quarter]}
  - {words: [monthly, month by month, month to month, over time, trend, trending], mean: [each month]}
  - {words: [weekly, week by week], mean: [each week]}
  - {words: [daily, day by day], mean: [each day]}
  - {words: [weekday], mean: [not weekend]}
  - {words: [aov, average order size, average basket, average basket size], mean: [average order revenue]}
