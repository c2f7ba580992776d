package questions

import (
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/option"
	"github.com/assay-eval/assay/engine/fault"
)

// sight is what an editor saw of a benchmark that others may have changed since.
type sight struct {
	byID, byGroup map[string]datasets.Question
	gone          map[datasets.Identity]bool // what she saw, and the benchmark no longer has
}

func sightOf(seen, latest []datasets.Question) sight {
	s := sight{map[string]datasets.Question{}, map[string]datasets.Question{}, map[datasets.Identity]bool{}}
	for at, identity := range datasets.Identities(seen) {
		s.byID[seen[at].ID] = seen[at]
		s.gone[identity] = true
	}
	for at, identity := range datasets.Identities(latest) {
		delete(s.gone, identity)
		if q, wasSeen := s.byID[latest[at].ID]; wasSeen && latest[at].Group != "" {
			s.byGroup[latest[at].Group] = q
		}
	}
	return s
}

// checkChange refuses to overwrite those fields of a question that someone else has changed.
func (s sight) checkChange(latest datasets.Question, fields []datasets.Field) error {
	seen, found := s.byID[latest.ID]
	if !found {
		seen = s.byGroup[latest.Group] // a new phrasing may follow a question that she saw
	}
	differing := datasets.Differences(seen, latest, fields)
	if differing == nil {
		return nil
	} else if !found {
		return fault.Errorf(fault.Conflict, "someone has added the question %.80q meanwhile: look at it first", latest.Question)
	}
	names := lists.Map(differing, func(field datasets.Field) string { return field.Name })
	err := fault.Errorf(fault.Conflict, "someone has changed %s of question %s meanwhile: look at it again, and choose",
		strings.Join(names, ", "), latest.ID)
	return option.About(err, names...)
}

// checkAddition refuses to bring back a question that someone else has taken out.
func (s sight) checkAddition(q datasets.Question, identity datasets.Identity) error {
	if !s.gone[identity] {
		return nil
	}
	return fault.Errorf(fault.Conflict,
		"someone has deleted or reworded the question %.80q meanwhile: look at the benchmark again, and choose", q.Question)
}
