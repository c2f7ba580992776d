package script

import (
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
)

// A variable of T-SQL becomes a parameter, whose value is its expression cast to its type.

// declare takes in a list such as @year INT = 2024, @name AS VARCHAR(20).
func (s Script) declare(sql string, list []sqltext.Token) error {
	for _, item := range (&sqltext.Reader{SQL: sql, Rest: list}).Split() {
		variable := item.Rest
		if len(variable) < 3 || !variable[0].Is("@") {
			return cannotRun("DECLARE " + sqltext.TextOf(sql, list))
		}
		typ := variable[2:]
		value := "NULL"
		if typ[0].Is("AS") {
			typ = typ[1:]
		}
		at := slices.IndexFunc(typ, func(t sqltext.Token) bool { return t.Is("=") })
		if at >= 0 && at < len(typ)-1 {
			value = sqltext.TextOf(sql, typ[at+1:])
			typ = typ[:at]
		}
		if len(typ) == 0 || !plainType.MatchString(sqltext.TextOf(sql, typ)) {
			return cannotRun("DECLARE " + item.Text())
		}
		s.Values[typeKey(variable[1].Text)] = unsizedText.ReplaceAllString(sqltext.TextOf(sql, typ), "$0(1)")
		if err := s.assign(variable[1].Text, value); err != nil {
			return err
		}
	}
	return nil
}

var (
	plainType = regexp.MustCompile(`(?i)^\w+\s*(\((max|[\d\s,]+)\))?$`)
	// Such a variable holds one character, where a cast would keep 30.
	unsizedText = regexp.MustCompile(`(?i)^n?(var)?char$`)
)

// typeKey is where Values holds a variable's type. No parameter has such a name.
func typeKey(name string) string { return "type of " + strings.ToLower(name) }

func (s Script) assign(name, expression string) error {
	typ, declared := s.Values[typeKey(name)]
	if !declared || changing.MatchString(expression) {
		return cannotRun("SET @" + name + " = " + expression)
	}
	value, err := s.fill(expression)
	s.Values[strings.ToLower(name)] = "CAST(" + value + " AS " + typ + ")"
	return err
}

// changing finds what would give another value at each use of the variable.
var changing = regexp.MustCompile(`(?i)\b(rand|newid)\s*\(`)
