package figures

import (
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ question, expected, found, absent string }{
		{
			"", "46,117.30",
			"46117.3|$46,117.30.|about $46.1K|46.117,30 €|46\u00a0117,3|roughly 46,000|4.61173e4|USD 46,117|(46,117.30)",
			"46,171.30|$46.2K|46,000|50K|-46,117.30|4,611,730|46.1",
		},
		{"", "1234567", "1.2 million|$1.23M|1,234,567|12,34,567|1.234.567", "1.2 billion|1 million|1.3 million|1,234,568|1.2"},
		{"", "12%", "0.12|12 percent|12.0 %|12,0%|12.04%|twelve", "1.2%|120%|0.12%|13%"},
		{"", "0.308", "30.8%|30.79%|.308|31%", "3.08%|0.308 million|30%"},
		{"", "4.98%", "Roughly 5%", "4%|0%"},
		{"", "-500", "(500)|($500)|$(500)|−500|-$500|a loss of 500|fell by 500", "500|a gain of 500|Trail-500"},
		{"", "500", "Trail-500|400-500|(500)", "-500|5000|1,500|500.6"},
		{"", "a decrease of 8%", "-8%|down 8%", "80%"},
		{"", "0", "no orders|none|zero|0.0", "10|0.4"},
		{"", "$20", "20|$20.00", "€20"},
		{"", "12345678901234567890", "id 12345678901234567890", "12345678901234567891"},
		{"In USD millions?", "1577", "$1,577 million|$1.577 billion|1,577,000,000|1577", "1,577 billion"},
		{"How much?", "1577", "1577", "$1,577 million"},
		{
			"", "2024-03-05",
			"March 5, 2024|March\u00a0 5,\u00a02024|5th of March 2024|5 Mar 2024|" +
				"03/05/2024|05.03.2024|2024/3/5|2024-03-05T00:00:00",
			"May 3, 2024|March 2024|2023-03-05",
		},
		{"", "March 2024", "2024-03|Mar 5, 2024", "May 2024|2024"},
		{"", "2024", "in March 2024|FY2024", "2023"},
		{"Sales in FY24?", "(1) Bikes, in 2024 ($1.8 bn)", "1. Bikes: $1,806 million", "1.7 billion"},
		{"Sales in 2024?", "In 2024 they were 70", "70", "2024"},
	} {
		for answers, want := range map[string]bool{test.found: true, test.absent: false} {
			for answer := range strings.SplitSeq(answers, "|") {
				checks := Find(test.question, test.expected, answer)
				if len(checks) != 1 || checks[0].Found != want {
					t.Errorf("%s in %q: got %v, want %v", test.expected, answer, checks, want)
				}
			}
		}
	}
}

func TestSame(t *testing.T) {
	t.Parallel()
	for pair, want := range map[[2]string]bool{
		{"58,204.75", "$58204.750"}: true, {"2024-03-05", "March 5, 2024."}: true, {"1200000", "1.2 million"}: true,
		{"5", "not 5"}: false, {"5", "5%"}: false, {"5", "-5"}: false, {"5", ">5"}: false,
		{"$5", "€5"}: false, {"5", "5 or 6"}: false,
		{"2024-03-05", "03/05/2024"}: false, {"12345678901234567890", "12345678901234567891"}: false,
	} {
		if Same(pair[0], pair[1]) != want {
			t.Errorf("Same(%q) is not %v", pair, want)
		}
	}
}
