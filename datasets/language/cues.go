package language

// Cue is a part that words can play in a report, a question or a note. en/reports.yaml says what each is for.
type Cue string

// The cues that come with a value.
const (
	Number, Ordinal, Multiple, Fraction Cue = "number", "ordinal", "multiple", "fraction"
	Magnitude, Currency, Measure        Cue = "magnitude", "currency", "measure"
	Group, MonthName, WeekdayName       Cue = "group", "months", "weekdays"
)

// The cues that say what a figure is.
const (
	PerCent, Points, Times            Cue = "percent", "points", "times"
	Hedge, AtLeast, AtMost, Negative  Cue = "hedge", "at_least", "at_most", "negative"
	InTotal, Together, Mean, Per      Cue = "total", "together", "mean", "per"
	Share, Rate, Gap, Change, YearAgo Cue = "share", "rate", "gap", "change", "year_ago"
	Rest, None, Point, Count          Cue = "rest", "none", "point", "count"
)

// The cues of ranks, directions and comparisons.
const (
	Most, Least, Best, Worst, Placed Cue = "most", "least", "best", "worst", "placed"
	Peak, Parted                     Cue = "peak", "parted"
	Up, Down, UpBy, DownBy, Steady   Cue = "up", "down", "up_by", "down_by", "steady"
	More, Less, Than                 Cue = "more", "less", "than"
	Beats, Trails, Followed          Cue = "beats", "trails", "followed"
)

// The cues by which a sentence hangs together, or claims less than it seems to.
const (
	Break, And, Against, From, To, By Cue = "break", "and", "against", "from", "to", "by"
	Of, At, Is, Back, Between         Cue = "of", "at", "is", "back", "between"
	Several, Covers, Like, Next       Cue = "several", "covers", "like", "next"
	Former, Latter, Contrast          Cue = "former", "latter", "contrast"
	Supposed, Not, Narrowed, Vague    Cue = "supposed", "not", "narrowed", "vague"
	Duration, Plain, Rows, Position   Cue = "duration", "plain", "rows", "position"
	InEvery, Recent, Each, Listed     Cue = "in_every", "recent", "each", "listed"
	Common, Filler                    Cue = "common", "filler"
)

// The cues of questions and notes.
const (
	Demands                           Cue = "demands" // its value is a topic
	Closed                            Cue = "closed"
	Overview, Which                   Cue = "overview", "which"
	May, Negation, WordCount, Grading Cue = "may", "negation", "words", "grading"
	Must, Says, Names, Never, Answer  Cue = "must", "says", "names", "never", "answer"
)
