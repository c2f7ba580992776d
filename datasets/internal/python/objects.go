package python

import (
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/assay-eval/assay/datasets/lists"
)

// constants are the names that stand for a value, without their modules. To pandas, nan is a missing value.
var constants = map[string]any{
	"None": nil, "nan": nil, "NaN": nil, "NaT": nil, "<NA>": nil,
	"True_": true, "False_": false, "inf": "Infinity", "-inf": "-Infinity", "timezone.utc": "UTC",
}

// sharedWords mean the same in YAML. Those of JSON are among them, as people mix them in.
var sharedWords = map[string]any{"null": nil, "true": true, "false": false, "True": true, "False": false}

var (
	module = regexp.MustCompile(`^(np|numpy|pd|pandas|datetime|decimal|uuid|zoneinfo)\.`)
	// wrapper is a type that only labels its first argument.
	wrapper = regexp.MustCompile(`^((u?int|float)\d+|str_|bytes_|bytearray|` +
		`datetime64|Timestamp|UUID|array|frozenset|timezone)$`)
	arrayType = regexp.MustCompile(`^(object|(u?int|float)\d+)\b`)
)

func (p *parser) constant(name string) any {
	if value, known := sharedWords[name]; known {
		return value
	}
	value, known := constants[module.ReplaceAllString(name, "")]
	if !known {
		p.fail()
	}
	p.isPython = true
	return value
}

// arguments are those of a call: first by position, then by name.
type arguments struct {
	listed []any
	named  dict
}

// call reads what a database's driver, NumPy, pandas or Spark prints for a value, after its opening bracket.
func (p *parser) call(name string) any {
	p.isPython = true
	var args arguments
	p.each(")", func() {
		if groups := p.match(keyword); groups == nil {
			args.listed = append(args.listed, p.value())
		} else if groups[1] != "dtype" || p.match(arrayType) == nil {
			args.named = append(args.named, pair{groups[1], p.value()})
		}
	})
	value, known := args.build(module.ReplaceAllString(name, ""))
	if !known {
		p.fail()
	}
	return value
}

func (a arguments) build(name string) (value any, known bool) {
	switch name {
	case "Row":
		return a.named, a.listed == nil
	case "set", "frozenset":
		if a.listed == nil {
			return []any{}, true
		}
	case "Decimal":
		return a.decimal()
	case "date":
		return a.moment(a.listed, time.DateOnly)
	case "datetime":
		return a.moment(a.listed, "2006-01-02 15:04:05.999999")
	case "time":
		return a.moment(append([]any{json.Number("2000"), json.Number("1"), json.Number("1")}, a.listed...), "15:04:05.999999")
	case "timedelta":
		return offset(whole(a.get("days"))*24*60*60 + whole(a.get("seconds"))), true
	case "ZoneInfo":
		return a.get("key"), true
	}
	if !wrapper.MatchString(name) || a.listed == nil {
		return nil, false
	}
	return a.listed[0], true
}

// offset is a timedelta in seconds, which is read only as that of a time zone.
type offset int

func (offset) MarshalJSON() ([]byte, error) { return nil, errors.New("a timedelta is not read") }

func (a arguments) get(name string) any {
	return lists.Find(a.named, func(argument pair) bool { return argument.key == name }).value
}

func whole(value any) int {
	digits, _ := value.(json.Number)
	n, _ := strconv.Atoi(string(digits)) // what is left out is 0
	return n
}

func (a arguments) decimal() (any, bool) {
	if len(a.listed) != 1 {
		return nil, false
	}
	text, _ := a.listed[0].(string)
	if groups := number.FindStringSubmatch(text); groups != nil && groups[0] == text {
		return asNumber(groups), true
	}
	if text == "NaN" {
		return nil, true
	}
	return text, strings.TrimPrefix(text, "-") == "Infinity"
}

// moment spells a year, a month and so on, with the offset of its tzinfo if it has one.
func (a arguments) moment(fields []any, layout string) (string, bool) {
	var n [7]int
	if len(fields) < 3 || len(fields) > len(n) {
		return "", false
	}
	for i, field := range fields {
		n[i] = whole(field)
	}
	zone := time.UTC
	var err error
	switch given := a.get("tzinfo").(type) {
	case string:
		zone, err = time.LoadLocation(given)
	case offset:
		zone = time.FixedZone("", int(given))
	}
	if err != nil {
		return "", false
	}
	if a.get("tzinfo") != nil {
		layout += "-07:00"
	}
	moment := time.Date(n[0], time.Month(n[1]), n[2], n[3], n[4], n[5], n[6]*1000, zone)
	return moment.Format(layout), int(moment.Month()) == n[1] && moment.Day() == n[2]
}
