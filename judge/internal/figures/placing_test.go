package figures

import (
	"strings"
	"testing"
)

func rowsOf(text string) (rows [][]string) {
	for row := range strings.SplitSeq(text, ";") {
		rows = append(rows, strings.Split(row, "|"))
	}
	return rows
}

func TestEachFigureMustStandWithItsOwnLabel(t *testing.T) {
	t.Parallel()
	const drinks, shops = "Chai|70;Mocha|50;Iced Mocha|30", "North|Chai|70;North|Mocha|50;South|Chai|30;South|Mocha|10"
	for _, test := range []struct{ rows, answer, astray string }{
		{drinks, "Chai sold 70, Mocha 50 and Iced Mocha 30, so 150 in all.", ""},
		{drinks, "We sold 70 chais, 50 mochas and 30 iced mochas.", ""},
		{drinks, "Chai sold 70, ahead of 50 for Mocha.", ""},
		{drinks, "Chai, Mocha and Iced Mocha sold 70, 50 and 30.", ""},
		{drinks, "We sold 70 and 50 of Chai and Mocha.", ""},
		{drinks, "| Drink | Cups |\n|---|---|\n| Mocha | 50 |\n| Chai | 70 |", ""},
		{drinks, "| Chai | Mocha |\n|---|---|\n| 70 | 50 |", ""},
		{drinks, "Chai:\n- 70 cups\nMocha:\n- 50 cups", ""},
		{drinks, "Chai sold 50, Mocha 70 and Iced Mocha 30.", "70 50"},
		{drinks, "50 Chai, 70 Mocha.", "70 50"},
		{drinks, "Chai and Mocha sold 50 and 70.", "70 50"},
		{drinks, "Chai: 70\nMocha: 30\nIced Mocha: 50", "50 30"},
		{drinks, "Chai sold 70 and Latte 50.", "50"},
		{"Chai|70;Mocha|70", "Chai and Mocha each sold 70.", ""},
		{"Chai|70;Mocha|70", "Chai sold 70 and Mocha 50.", "70"},
		{"1|Chai|70;2|Mocha|50", "| 1 | Chai | 70 |\n| 2 | Mocha | 50 |", ""},
		{"Male|70;Female|50", "Female: 70, male: 50", "70 50"},
		{"Store 7|12;Store 12|7", "Store 12 has seven, and Store 7 has 12.", ""},
		{"2023|1500.5;2024|2500", "In 2023 it was $1.5K, and in 2024 $2.5K.", ""},
		{"2024-03-05|70;2024-03-06|50", "70 on March 6, 2024 and 50 on March 5, 2024.", "70 50"},
		{shops, "North: Chai 70, Mocha 50.\nSouth: Chai 30, Mocha 10.", ""},
		{shops, "South: Chai 70, Mocha 50.\nNorth: Chai 30, Mocha 10.", "70 50 30 10"},
	} {
		placing := Place("", rowsOf(test.rows), test.answer)
		var astray []string
		for _, cell := range placing.Cells {
			if cell.Given && !cell.WithLabel {
				astray = append(astray, cell.Text)
			}
		}
		if got := strings.Join(astray, " "); got != test.astray || !placing.Labelled {
			t.Errorf("%q has %q astray, not %q: %+v", test.answer, got, test.astray, placing)
		}
	}
}

func TestANameIsFoundOnlyAsWholeWords(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		text, name string
		want       bool
	}{
		{"Most are female.", "Male", false},
		{"Females lead males.", "Male", true},
		{"It is Nigeria.", "Niger", false},
		{"One bike.", "Bikes", true},
		{"It is ÉCOLE's.", "école", true},
		{"Store 12", "Store 1", false},
		{"答えは東京です", "東京", true},
	} {
		if Mentions(test.text, test.name) != test.want {
			t.Errorf("%q in %q is not %t", test.name, test.text, test.want)
		}
	}
}
