// Package warning names what else there is to know about a grade. The judge's manual says what each means.
package warning

// Code is a warning, as JSON and exports have it.
type Code string

// The codes.
const (
	OrderDiffers     Code = "order_differs"
	CloseValues      Code = "close_values"
	UnstableExpected Code = "unstable_expected"
	StaleData        Code = "stale_data"
	EmptyExpected    Code = "empty_expected"
	LuckyPass        Code = "lucky_pass"
	ExtraColumns     Code = "extra_columns"
	OwnRows          Code = "own_rows"
	QueryDiffers     Code = "query_differs"
)

// The codes of evidence that the ground truth is itself wrong.
const (
	ExpectedFanOut Code = "expected_fan_out"
	AbsentValue    Code = "expected_value_absent"
	LacksCondition Code = "expected_lacks_condition"
	AnswersAgree   Code = "answers_agree"
)
