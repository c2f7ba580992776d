package questions_test

import (
	"slices"
	"testing"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/questions"
)

// grades makes a run of a sheet's recorded answers.
func (b bot) grades(sheet string) int64 {
	grading := must(benchmarks.Start(b.Context(), b.workspace, b.read(sheet), benchmarks.Settings{}))
	must(0, grading.Finish(b.Context()))
	return grading.ID
}

func (b bot) keeps(run int64, number int, guard questions.Guard) (*questions.Outcome, error) {
	header := must(benchmarks.GetHeader(b.Context(), b.workspace, run))
	result := must(benchmarks.GetResult(b.Context(), b.workspace, run, number))
	return questions.SetTruth(b.Context(), b.workspace, b.name, header, result, questions.Truth{}, guard)
}

func TestAFilesQuestionBringsItsTurnsAndNoneOfItsNames(t *testing.T) {
	t.Parallel()
	b := newBot(t)
	b.imports("id,question,expected_sql,group,conversation\n1,Own,SELECT 0,1,\n2,Own first,SELECT 0,,1\n3,Next,SELECT 0,,1\n")
	run := b.grades("id,question,expected_sql,actual_sql,group,conversation\n" +
		"1,A,SELECT 1,SELECT 11,1,\n2,A again,SELECT 1,SELECT 12,1,\n" +
		"3,First,SELECT 3,SELECT 13,,1\n4,Next,SELECT 4,SELECT 14,,1\n5,Last,SELECT 5,SELECT 15,,1\n")
	for _, number := range []int{1, 2, 4, 5, 3} {
		must(b.keeps(run, number, questions.Guard{}))
	}
	b.holds("Own|SELECT 0|1|", "Own first|SELECT 0||1", "Next|SELECT 0||1", "A|SELECT 12|1-2|", "A again|SELECT 12|1-2|",
		"First|SELECT 13||1-2", "Next|SELECT 14||1-2", "Last|SELECT 15||1-2")
}

func TestAnOldRunUndoesNothingUnseen(t *testing.T) {
	t.Parallel()
	b := newBot(t)
	b.imports("id,question,expected_sql\na,A,SELECT 7\n")
	run := b.grades("id,question,expected_sql,actual_sql\n1,A,SELECT 1,SELECT 11\n2,B,SELECT 2,SELECT 12\n")
	b.refuses(fault.Conflict, "another ground truth")(b.keeps(run, 1, questions.Guard{}))
	preview := must(b.keeps(run, 1, questions.Guard{Preview: true}))
	shown := []questions.FieldChange{{Name: "expected_sql", Before: "SELECT 7", After: "SELECT 11"}}
	if got := preview.Changes[0].Fields; !slices.Equal(got, shown) {
		t.Errorf("the preview has %+v", got)
	}
	b.holds("A|SELECT 7||")
	must(b.keeps(run, 1, questions.Guard{BaseVersion: preview.Version}))

	must(b.keeps(run, 2, questions.Guard{}))
	must(questions.Delete(t.Context(), b.workspace, b.name, "2", questions.Guard{}))
	b.refuses(fault.Conflict, "deleted")(b.keeps(run, 2, questions.Guard{}))
	b.holds("A|SELECT 11||")
}
