package questions_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/questions"
)

var (
	firstSeed = flag.Uint64("seed", 1, "of the first story of edits")
	stories   = flag.Uint64("stories", 12, "how many to play")
)

// story is a random series of changes. The test knows which questions are phrasings of one another, its families,
// by a tag that the product never reads.
type story struct {
	bot
	*rand.Rand
	made   int
	sheets [][]datasets.Question
	sights []*agent.Version // the versions that editors may still have open
}

func (s *story) fresh(prefix string) string {
	s.made++
	return fmt.Sprint(prefix, s.made)
}

func familyOf(q datasets.Question) string { return q.Tags[0] }

// newSheet numbers its rows, groups and conversations from 1, and words its follow-ups alike, as all sheets do.
func (s *story) newSheet() (rows []datasets.Question) {
	hasIDs := s.IntN(4) > 0
	add := func(words, family, truth, group, conversation string) {
		q := datasets.Question{Question: words, Tags: []string{family}, ExpectedSQL: truth}
		q.Group, q.Conversation = group, conversation
		if hasIDs {
			q.ID = fmt.Sprint(len(rows) + 1)
		}
		rows = append(rows, q)
	}
	for n := range 1 + s.IntN(3) {
		name, family, truth := fmt.Sprint(n+1), s.fresh("f"), s.fresh("SELECT ")
		switch s.IntN(3) {
		case 0:
			add(s.fresh("Alone "), family, truth, "", "")
		case 1:
			add(s.fresh("Asked "), family, truth, name, "")
			add(s.fresh("Also asked "), family, truth, name, "")
		default:
			add(s.fresh("Opening "), family, truth, "", name)
			add("And last year?", s.fresh("f"), s.fresh("SELECT "), "", name)
		}
	}
	return rows
}

func (s *story) importSheet(rows []datasets.Question, guard questions.Guard) error {
	sheet := "id,question,tags,expected_sql,group,conversation\n"
	for _, q := range rows {
		sheet += strings.Join([]string{q.ID, q.Question, familyOf(q), q.ExpectedSQL, q.Group, q.Conversation}, ",") + "\n"
	}
	_, err := s.importing(sheet, questions.ImportOptions{}, guard)
	return err
}

// step makes one change from what an editor last saw, and returns the families that she touched.
func (s *story) step(seen *agent.Version) (touched []string, err error) {
	guard := questions.Guard{BaseVersion: seen.Number}
	all := seen.Definition.Benchmark
	kind := s.IntN(8)
	if len(all) == 0 || kind < 2 {
		s.sheets = append(s.sheets, s.newSheet())
		return nil, s.importSheet(s.sheets[len(s.sheets)-1], guard)
	}
	if kind == 2 {
		rows := s.sheets[s.IntN(len(s.sheets))]
		for _, q := range rows {
			touched = append(touched, familyOf(q))
		}
		return touched, s.importSheet(rows, guard)
	}
	draft := questions.Draft{Question: all[s.IntN(len(all))]}
	touched = []string{familyOf(draft.Question)}
	switch kind {
	case 3:
		_, err = questions.Delete(s.Context(), s.workspace, s.name, draft.ID, guard)
		return touched, err
	case 4:
		draft.Phrasings = []string{s.fresh("Phrased ")}
	case 5:
		draft.Note = s.fresh("Note ")
	default:
		draft.ExpectedSQL = s.fresh("SELECT ")
	}
	_, err = questions.Replace(s.Context(), s.workspace, s.name, draft.ID, draft, guard)
	return touched, err
}

func TestNoChangeReachesAQuestionThatNobodyTouched(t *testing.T) {
	t.Parallel()
	first := newBot(t)
	for seed := *firstSeed; seed < *firstSeed+*stories; seed++ {
		s := &story{bot: first.another(fmt.Sprint("bot-", seed)), Rand: rand.New(rand.NewPCG(seed, 0))}
		s.sights = []*agent.Version{s.latest(), s.latest()}
		for range 40 {
			editor := s.IntN(2)
			if s.IntN(2) == 0 {
				s.sights[editor] = s.latest()
			}
			seen, before := s.sights[editor], s.latest()
			touched, err := s.step(seen)
			after := s.latest()
			if code := fault.CodeOf(err); code == fault.Internal || err != nil && after.Number != before.Number {
				t.Fatalf("seed %d: version %d follows %v", seed, after.Number, err)
			} else if code == fault.Conflict && seen.Number == before.Number {
				t.Fatalf("seed %d: an editor who has seen everything got %v", seed, err)
			}
			found := harm(seen.Definition.Benchmark, before.Definition.Benchmark, after.Definition.Benchmark, touched)
			if found != "" {
				t.Fatalf("seed %d, version %d: %s", seed, after.Number, found)
			}
		}
	}
}

// harm says what a change did that its editor cannot have meant, or "".
func harm(seen, before, after []datasets.Question, touched []string) string {
	places, seenAt := datasets.Places(after), datasets.Places(seen)
	turnsOf := func(all []datasets.Question, q datasets.Question) (families []string) {
		for _, turn := range all {
			if q.Conversation != "" && turn.Conversation == q.Conversation && !slices.Contains(touched, familyOf(turn)) {
				families = append(families, familyOf(turn))
			}
		}
		return families
	}
	for _, was := range before {
		at, stays := places[was.ID]
		if !slices.Contains(touched, familyOf(was)) {
			if !stays || !reflect.DeepEqual(was, after[at]) || !slices.Equal(turnsOf(before, was), turnsOf(after, was)) {
				return fmt.Sprintf("%+v, or its conversation, changed untouched", was)
			}
		} else if earlier, wasSeen := seenAt[was.ID]; wasSeen {
			unseen := datasets.Differences(seen[earlier], was, datasets.TruthFields)
			if unseen != nil && (!stays || datasets.Differences(was, after[at], unseen) != nil) {
				return fmt.Sprintf("another editor's change to %+v was undone", was)
			}
		}
	}
	families := map[string]string{}
	for _, q := range after {
		if family, known := families[q.Group]; known && q.Group != "" && family != familyOf(q) {
			return fmt.Sprintf("group %s has questions that are no phrasings of each other", q.Group)
		}
		families[q.Group] = familyOf(q)
	}
	return ""
}
