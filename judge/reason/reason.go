// Package reason names why an answer has its verdict. The judge's manual says what each means.
package reason

// Code is a reason, as JSON and exports have it.
type Code string

// Of a query that is good.
const (
	SameSQL           Code = "same_sql"
	SameResult        Code = "same_result"
	DifferentOrder    Code = "different_order"
	RoundedMatch      Code = "rounded_match"
	TiedLimit         Code = "tied_limit"
	ValidPick         Code = "valid_pick"
	SameOnVariants    Code = "same_on_variants"
	SameInAnotherForm Code = "same_in_another_form"
)

// Of a query that is bad.
const (
	NoSQL           Code = "no_sql"
	Error           Code = "error"
	Timeout         Code = "timeout"
	EmptyResult     Code = "empty_result"
	ExtraColumns    Code = "extra_columns"
	MissingColumns  Code = "missing_columns"
	SwappedColumns  Code = "swapped_columns"
	ExtraRows       Code = "extra_rows"
	MissingRows     Code = "missing_rows"
	DifferentCell   Code = "different_cell"
	DifferentValues Code = "different_values"
	WrongOrder      Code = "wrong_order"
)

// Of an answer that is left for review.
const (
	NoExpected         Code = "no_expected"
	ExpectedError      Code = "expected_error"
	Unconfirmed        Code = "unconfirmed"
	BothEmpty          Code = "both_empty"
	ProvesNothing      Code = "proves_nothing"
	OtherForm          Code = "other_form"
	CloseValues        Code = "close_values"
	LuckyPass          Code = "lucky_pass"
	Random             Code = "random"
	SeveralQueries     Code = "several_queries"
	NoData             Code = "no_data"
	FreePick           Code = "free_pick"
	WholeTie           Code = "whole_tie"
	UnsupportedDialect Code = "unsupported_dialect"
	NotCompared        Code = "not_compared"
	CutShort           Code = "cut_short"
	AgentUnusable      Code = "agent_unusable"
	AgentFailed        Code = "agent_failed"
	RowsExpired        Code = "rows_expired"
)

// Of an answer in words.
const (
	SameAnswer       Code = "same_answer"
	NoAnswer         Code = "no_answer"
	Declined         Code = "declined"
	MatchesRows      Code = "matches_rows"
	MeetsCriteria    Code = "meets_criteria"
	ContradictsRows  Code = "contradicts_rows"
	UnsupportedClaim Code = "unsupported_claim"
	MissesCriterion  Code = "misses_criterion"
	NoModel          Code = "no_model"
	JudgeAccepts     Code = "judge_accepts"
	JudgeRejects     Code = "judge_rejects"
	JudgeUnsure      Code = "judge_unsure"
	Refused          Code = "refused"
	NotRefused       Code = "not_refused"
	RefusalUnclear   Code = "refusal_unclear"
)

// IsFailure reports whether the answer's query did not run to its end.
func (c Code) IsFailure() bool { return c == Error || c == Timeout }

// IsAbsence reports whether there was no answer.
func (c Code) IsAbsence() bool { return c == NoSQL || c == NoAnswer }

// IsOfAnswerAlone reports whether it would be the same against any ground truth.
func (c Code) IsOfAnswerAlone() bool { return c.IsFailure() || c.IsAbsence() }

// IsOfTruth reports whether the ground truth is missing, or failed.
func (c Code) IsOfTruth() bool { return c == NoExpected || c == ExpectedError }

// LacksEvidence reports whether the results match, but so would a wrong answer's.
func (c Code) LacksEvidence() bool { return c == BothEmpty || c == ProvesNothing }

// IsOfModel reports whether a model was asked.
func (c Code) IsOfModel() bool { return c == JudgeAccepts || c == JudgeRejects || c == JudgeUnsure }
