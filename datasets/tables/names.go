package tables

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// nameColumns gives each column a name of its own, and leaves out those with neither name nor values.
func nameColumns(written []string, profiles []*profile) (plans []plan, notes []string) {
	names := make([]string, len(profiles))
	reserved := map[string]bool{}
	taken := map[string]bool{}
	repeats := map[string]int{}
	for i, name := range written {
		names[i] = norm.NFC.String(strings.Join(strings.Fields(strings.ReplaceAll(name, "\x00", "")), " "))
		reserved[strings.ToLower(names[i])] = true
	}
	for i, name := range names {
		if name == "" && profiles[i].filled == 0 {
			continue
		}
		base, unique := name, name
		if name == "" {
			base = fmt.Sprintf("column_%d", i+1)
			unique = base
		}
		for taken[strings.ToLower(unique)] || unique != name && reserved[strings.ToLower(unique)] {
			repeats[base]++
			unique = fmt.Sprintf("%s_%d", base, repeats[base]+1)
		}
		taken[strings.ToLower(unique)] = true
		if name == "" && len(written) > 0 {
			notes = append(notes, fmt.Sprintf("Column %d has no name, and is now %s.", i+1, unique))
		} else if name != "" && unique != name {
			notes = append(notes, fmt.Sprintf("Column %d repeats the name %s, and is now %s.", i+1, name, unique))
		}
		plans = append(plans, plan{Column: Column{Name: unique}, index: i})
	}
	return plans, notes
}
