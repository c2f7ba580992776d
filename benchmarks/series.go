package benchmarks

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
)

// edition is what tells the files of a series apart, as in answers-v2, answers (3) and 2026-01-05 answers.
var edition = regexp.MustCompile(`(?i)((^|[\s._-]+)(v|w|wk|week|run)[\s._-]?|[\s._(-]*)\d+\)?`)

func stemOf(name string) string {
	const around = " ._-()0123456789"
	return cmp.Or(strings.Trim(edition.ReplaceAllString(name, ""), around), strings.Trim(name, around), "dated runs")
}

// Named picks the runs of an agent, or else those of a name, or else of a series, from runs that are newest first.
func Named(runs []Header, name string) ([]Header, error) {
	for _, isOf := range []func(Header) bool{
		func(h Header) bool { return strings.EqualFold(h.Agent, name) },
		func(h Header) bool {
			return h.Agent == "" && strings.EqualFold(h.Series, name) || strings.EqualFold(h.Name, name)
		},
		func(h Header) bool { return h.Agent == "" && strings.EqualFold(h.Series, stemOf(name)) },
	} {
		if found := lists.Filter(runs, isOf); len(found) > 0 && name != "" {
			return found, nil
		}
	}
	return nil, fault.Errorf(fault.NotFound, "no run is of an agent %q, or has that name: assay runs lists them", name)
}

// Before picks a run and the earlier ones of its series, from runs that are newest first.
func Before(runs []Header, last Header) []Header {
	return lists.Filter(runs, func(h Header) bool {
		return h.ID <= last.ID && h.AgentID == last.AgentID && strings.EqualFold(h.Series, last.Series)
	})
}

// LeftOut is a run that would bend a history.
type LeftOut struct {
	Run int64  `json:"run"`
	Why string `json:"why"`
}

// whyLeftOut says why a run cannot stand beside the newest of a series, or is empty.
func (h Header) whyLeftOut(series []Header) string {
	isWhole := func(other Header) bool { return !other.Partial && other.With == nil && other.Summary.Pending == 0 }
	newest := lists.Find(series, isWhole)
	switch {
	case h.Summary.Pending > 0:
		return "it is not finished"
	case h.With != nil:
		return "it tried an addition to the agent"
	case newest.ID == 0: // some questions are all that was ever asked
	case h.Partial:
		return "it has only some of the questions"
	case h.Mode != newest.Mode:
		return "it is in " + h.Mode + " mode"
	case h.AgentID != newest.AgentID:
		return "it is of another agent"
	}
	return ""
}
