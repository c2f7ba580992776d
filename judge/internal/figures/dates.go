package figures

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const (
	months    = "janfebmaraprmayjunjulaugsepoctnovdec"
	monthName = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|` +
		`sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`
	dayNumber = `(\d{1,2})(?:st|nd|rd|th)?`
	gap       = `\p{Zs}{1,2}` // text that was pasted from a page has no-break spaces
)

// dateSpellings are tried together, the first that fits winning. Each order names the groups: year, month, day.
var dateSpellings = []struct {
	pattern string
	orders  []string
}{
	{`(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T]00:00:00)?`, []string{"ymd"}},
	{`(\d\d?)[-/.](\d\d?)[-/.](\d{4})`, []string{"mdy", "dmy"}},
	{monthName + gap + dayNumber + `,?` + gap + `(\d{4})`, []string{"mdy"}},
	{dayNumber + `(?: of)?(?:-|` + gap + `)` + monthName + `,?(?:-|` + gap + `)(\d{4})`, []string{"dmy"}},
	{monthName + `,?(?: of)?` + gap + `(\d{4})`, []string{"my"}},
	{`((?:19|20)\d\d)-(0[1-9]|1[0-2])`, []string{"ym"}},
}

var datePattern = func() *regexp.Regexp {
	var all []string
	for _, spelling := range dateSpellings {
		all = append(all, spelling.pattern)
	}
	return regexp.MustCompile(`(?i)\b(?:` + strings.Join(all, "|") + `)\b`)
}()

func readDates(text string) (figures []Figure) {
	for _, at := range datePattern.FindAllStringSubmatchIndex(text, -1) {
		figure := Figure{Text: group(text, at, 0), span: span{at[0], at[1]}}
		first := 1
		for _, spelling := range dateSpellings {
			for _, order := range spelling.orders {
				parts := map[rune]int{}
				for i, name := range order {
					parts[name] = datePart(group(text, at, first+i))
				}
				if parts['y'] > 0 && parts['m'] >= 1 && parts['m'] <= 12 && parts['d'] <= 31 {
					date := fmt.Sprintf("%04d-%02d-%02d", parts['y'], parts['m'], parts['d'])
					figure.dates = append(figure.dates, strings.TrimSuffix(date, "-00"))
				}
			}
			first += len(spelling.orders[0])
		}
		if figure.dates != nil {
			figures = append(figures, figure)
		}
	}
	return figures
}

func datePart(text string) int {
	if n, err := strconv.Atoi(text); err == nil || text == "" {
		return n
	}
	return strings.Index(months, strings.ToLower(text[:min(3, len(text))]))/3 + 1
}
