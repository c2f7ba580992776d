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
	isAnother     map[string]bool            // ids that now have another question and truth, as after a deletion
}

func sightOf(seen, latest []datasets.Question) sight {
	s := sight{map[string]datasets.Question{}, map[string]datasets.Question{}, map[datasets.Identity]bool{}, map[string]bool{}}
	was := map[string]datasets.Identity{}
	for at, identity := range datasets.Identities(seen) {
		s.byID[seen[at].ID], was[seen[at].ID] = seen[at], identity
		s.gone[identity] = true
	}
	for at, identity := range datasets.Identities(latest) {
		delete(s.gone, identity)
		now := latest[at]
		q, wasSeen := s.byID[now.ID]
		s.isAnother[now.ID] = wasSeen && was[now.ID] != identity && !datasets.SameTruth(q, now)
		if wasSeen && !s.isAnother[now.ID] && now.Group != "" {
			s.byGroup[now.Group] = q
		}
	}
	return s
}

// checkChange refuses to overwrite those fields of a question that someone else has changed.
func (s sight) checkChange(latest datasets.Question, fields []datasets.Field) error {
	seen, wasSeen := s.byID[latest.ID]
	if !wasSeen {
		seen = s.byGroup[latest.Group] // a new phrasing may follow a question that she saw
	}
	differing := datasets.Differences(seen, latest, fields)
	if !wasSeen && (seen.ID == "" || differing != nil) {
		return fault.Errorf(fault.Conflict, "someone has added the question %.80q meanwhile: look at it first", latest.Question)
	}
	if differing == nil && s.isAnother[latest.ID] {
		differing = datasets.Differences(seen, latest, datasets.Fields)
	}
	if differing == nil {
		return nil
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
