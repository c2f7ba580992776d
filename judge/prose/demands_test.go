package prose

import (
	"strings"
	"testing"

	"github.com/assay-eval/assay/datasets/lists"
)

func TestANoteIsSplitIntoItsDemands(t *testing.T) {
	t.Parallel()
	// A demand is shown by what it asks the model, after a minus if that is forbidden. The rest of the note comes last.
	for note, want := range map[string]string{
		"Must name the peak quarter.":                              "name the peak quarter|",
		"Must name the peak and must not guess why.":               "name the peak|-guess why|",
		"Mention Retail. Do not give a forecast.":                  "Mention Retail|-give a forecast|",
		"Q4 is incomplete. The answer should say so.":              "say so|Q4 is incomplete.",
		"Any tea will do.":                                         "Any tea will do.",
		"Accept it if it names Chai.":                              "Accept it if it names Chai.",
		"A good report must:\n- name the peak\n- give the total":   "name the peak|give the total|",
		"It must not:\n1. blame a team\n2. show SQL":               "-blame a team|-show SQL|",
		"Must name a segment, e.g. Retail.":                        "name a segment, e.g. Retail|",
		"Moet het beste kwartaal noemen. Mag geen oorzaak noemen.": "het beste kwartaal noemen|-oorzaak noemen|",
		"Muss die Summe nennen und darf keine Prognose geben.":     "die Summe nennen|-Prognose geben|",
	} {
		demands, rest := demandsOf(note, "")
		acts := lists.Map(demands, func(d demand) string { return map[bool]string{true: "-"}[d.forbids] + d.act })
		if got := strings.Join(append(acts, rest), "|"); got != want {
			t.Errorf("%q gave %q", note, got)
		}
	}
}
