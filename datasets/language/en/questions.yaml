# English, as questions and columns have it. To add a language, copy this folder.
# Each entry is a regular expression that must match whole words,
# in a text that has been put in lower case with its punctuation removed.

# A question asks for rows in an order. The matches of not_order are taken out first.
order:
  - sort(ed|ing)?
  - rank(ed|ing|ings)?
  - (ascending|descending|asc|desc|alphabetical|alphabetically|lexicographical|lexicographically|chronological|chronologically)
  - in( \S+){0,2} order
  - order (them|it|these|those|the \S+( \S+)?) (by|from)
  - ^order \S+( \S+)? by
  - (\S+est|most|least|best|worst|top|more|higher|lower|larger|smaller|newer|older)( \S+){0,2} (first|last|on top|at the top)
  - (\S+est|most|least|best|worst|high|low|big|small|large|old|new|young|first|top|a) to (the )?(\S+est|most|least|best|worst|high|low|big|small|large|old|new|young|last|bottom|z)
  - (starting|beginning) (with|from) the (\S+est|most|least|best|worst)
  - (leaderboard|league table)
not_order:
  - (first|last) (names?|year|quarter|month|week|day|time|order|purchase|\d+)
  - in order (to|for|that|\d+|number|id|lines?|items?|value|volume|count)
  - in (an|one|each|any|every|a single|their|its|the same|the first|the last|test)( \S+)? order
  - (what|which|this|that|each|every) sort
  - (average|mean|highest|lowest|best|worst|top) rank(ed|ing|ings)?
  - ranking points
  - (in no particular|in any|regardless of|whatever the) order
  - (not|un) ?(sorted|ranked)
# These ask for an order only before the words of the sort key: not in "the products ordered by Ada".
order_by: ['(ordered|order|arranged|arrange|listed) by']
# The question says how ties are broken.
then_by: [then, 'ties?', tied, 'tiebreak\S*', '(sorted|sort|ordered|order) by( \S+){1,3} and']
# What follows is what rows are picked by, and need not be shown.
picked_by: [by, on, '\S+est', most, least, best, worst, top, maximum, minimum, max, min, '(in terms|order) of']
asks_figure: ['how (many|much|long|large|big|old)', 'and (what|how|its|their|the)', '(with|including) (its|their)', along with]

# A question asks for a form, and then no other will do.
asks_total:
  - grand totals?
  - (total|totals|summary) (row|line)
  - sub ?totals?
  - (with|and|plus|including) (an?|the)( overall)? total
  - and (overall|in total)
  - overall total
asks_zeros:
  - (including|include|includes|even|also)( \S+){0,4} (no|none|without|zero|0|never|empty)
  - (zero|0|none) (if|where|when|for)
  - (empty|unused)( \S+)? too
asks_rounding: ['round(ed|ing)?', to the nearest, 'decimals?', 'whole (numbers?|dollars|euros|pounds|percent)']
asks_format:
  - format(ted|ting)?
  - yyyy\S*
  - upper ?case
  - lower ?case
  - capitals
  - trimmed
  - spelled out
  - (month|day) names?
  - name of the (month|day)
  - yes or no
  - as text
asks_columns: [side by side, '(as|in|separate) columns', 'a column (per|for)', 'one column (per|for)', 'pivot(ed)?']
asks_plain: ['as an? (fraction|decimal|ratio)', between 0 and 1, 'in (whole )?(dollars|euros|pounds)', exact]
asks_id: ['ids?', 'identifiers?', 'codes?', 'keys?', 'skus?', '(customer|order|account|invoice|product|employee|flight) numbers?']
asks_name: ['names?', 'titles?', called]

# These are in questions, in columns' names and after numbers.
percent: ['%', pct, perc, percent, per cent, 'percentages?']
thousands: [k, 'thousands?', '000s?', 'k(usd|eur|gbp)']
millions: [m, mn, mm, 'millions?', 'm(usd|eur|gbp)']
billions: [b, bn, 'billions?']
year: ['years?', yearly, 'annual(ly)?', yr, y, yyyy]
quarter: ['quarters?', quarterly, qtr, q]
month: ['months?', monthly, mo, mon, mth, mnth, m, mm, ym, yyyymm, period]
week: ['weeks?', weekly, wk]
day: ['days?', daily, date, dt, yyyymmdd]
name: [name, title, label, description]

# These are whole cells.
total: ['(grand |sub ?|overall )?totals?( \S+){0,2}', '\S+( \S+)? (sub ?)?total', 'all( \S+){0,2}', overall, sum]
placeholder:
  - unknown( \S+)?
  - none
  - n a
  - na
  - 'null'
  - missing
  - blank
  - empty
  - not (set|available|specified|known|assigned|provided)
  - un(assigned|specified|categori[sz]ed)
  - no \S+

# These are plain words. Of each month and day, the first spelling is the full one.
'yes': ['yes', 'y', 'true', t]
'no': ['no', 'n', 'false', f]
months: [january jan, february feb, march mar, april apr, may, june jun,
  july jul, august aug, september sep sept, october oct, november nov, december dec]
weekdays: [monday mon, tuesday tue tues, wednesday wed, thursday thu thur thurs, friday fri, saturday sat, sunday sun]
