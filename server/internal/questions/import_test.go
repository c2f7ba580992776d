package questions_test

import (
	"slices"
	"testing"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/questions"
)

func TestAPhrasingJoinsNoGroupThatHasTheQuestionsID(t *testing.T) {
	t.Parallel()
	b := newBot(t)
	b.imports("id,question,expected_sql,group\n1,A,SELECT 1,\n2,B,SELECT 2,1\n3,C,SELECT 2,1\n")
	must(b.edits("1", func(d *questions.Draft) { d.Phrasings = []string{"A again"} }))
	outcome := must(b.edits("1", func(d *questions.Draft) { d.ExpectedSQL = "SELECT 9" }))
	b.holds("A|SELECT 9|1-2|", "B|SELECT 2|1|", "C|SELECT 2|1|", "A again|SELECT 9|1-2|")
	if outcome.Changed != 2 || outcome.Changes[1].Question != "A again" {
		t.Errorf("the outcome is %+v", outcome)
	}
}

func TestANameMeansSomethingOnlyInItsFile(t *testing.T) {
	t.Parallel()
	const header = "id,question,expected_sql,group,conversation\n"
	const first = header + "1,A,SELECT 1,1,\n2,A again,SELECT 1,1,\n3,Sales?,SELECT 3,,1\n4,And last year?,SELECT 4,,1\n"
	const second = header + "1,B,SELECT 5,1,\n2,B again,SELECT 5,1,\n3,Costs?,SELECT 7,,1\n4,And last year?,SELECT 8,,1\n"
	b := newBot(t)
	b.imports(first)
	b.imports(second)
	b.holds("A|SELECT 1|1|", "A again|SELECT 1|1|", "Sales?|SELECT 3||1", "And last year?|SELECT 4||1",
		"B|SELECT 5|1-2|", "B again|SELECT 5|1-2|", "Costs?|SELECT 7||1-2", "And last year?|SELECT 8||1-2")
	if again := []int{b.imports(second).Version, b.imports(first).Version}; !slices.Equal(again, []int{3, 3}) {
		t.Errorf("importing the sheets again made the versions %v", again)
	}
	// A file's group is the benchmark's if they share a question, whatever it is called.
	b.imports("question,expected_sql,group\nB,SELECT 6,x\nB once more,SELECT 6,x\n")
	b.holds("A|SELECT 1|1|", "A again|SELECT 1|1|", "Sales?|SELECT 3||1", "And last year?|SELECT 4||1",
		"B|SELECT 6|1-2|", "B again|SELECT 6|1-2|", "Costs?|SELECT 7||1-2", "And last year?|SELECT 8||1-2",
		"B once more|SELECT 6|1-2|")
}

func TestConversationsAreMatchedWhole(t *testing.T) {
	t.Parallel()
	const start = "id,question,expected_sql,conversation\na,A,1,c\nb,B,2,c\n"
	for name, test := range map[string]struct {
		sheet string
		want  []string
	}{
		"one that forks": {"question,expected_sql,conversation\nA,1,c\nX,9,c\n",
			[]string{"A|1||c", "B|2||c", "A|1||c-2", "X|9||c-2"}},
		"one that goes on": {"question,expected_sql,conversation\nA,1,z\nB,2,z\nC,3,z\n",
			[]string{"A|1||z", "B|2||z", "C|3||z"}},
		"a turn in between": {"id,question,expected_sql,conversation\na,A,1,c\nx,X,9,c\nb,B,2,c\n",
			[]string{"A|1||c", "X|9||c", "B|2||c"}},
		"one turn by its id":        {"id,question,expected_sql,conversation\nb,B,7,z\n", []string{"A|1||c", "B|7||c"}},
		"a follow-up's words first": {"question,expected_sql,conversation\nB,7,c\n", []string{"A|1||c", "B|2||c", "B|7||c-2"}},
		"a reworded opening": {"id,question,expected_sql,conversation\na,A2,1,c\nb,B,2,c\n",
			[]string{"A2|1||c", "B|2||c"}},
		"an opening alone": {"question,expected_sql,conversation\nA,7,\n", []string{"A|1||c", "B|2||c", "A|7||"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBot(t)
			b.imports(start)
			b.imports(test.sheet)
			b.holds(test.want...)
		})
	}
}

func TestAKnownIDWithOtherWordsRewordsOnlyTheSameTruth(t *testing.T) {
	t.Parallel()
	b := newBot(t)
	b.imports("id,question,expected_sql\n1,A,SELECT 1\n2,B,SELECT 2\n3,C,\n")
	outcome := b.imports("id,question,expected_sql\n1,A2,SELECT 1\n2,X,SELECT 9\n3,Y,\n")
	b.holds("A2|SELECT 1||", "B|SELECT 2||", "C|||", "X|SELECT 9||", "Y|||")
	if outcome.Clashes != 3 {
		t.Errorf("the outcome is %+v", outcome)
	}
	must(b.importing("id,question,expected_sql\n2,Z,SELECT 8\n", questions.ImportOptions{Clashes: "reword"}, questions.Guard{}))
	b.holds("A2|SELECT 1||", "Z|SELECT 8||", "C|||", "X|SELECT 9||", "Y|||")
}

func TestAPhrasingIsNeverOneMoreTurn(t *testing.T) {
	t.Parallel()
	b := newBot(t)
	b.imports("id,question,expected_sql,conversation\na,A,1,c\nb,B,2,c\n")
	must(b.edits("a", func(d *questions.Draft) { d.Phrasings = []string{"A again"} }))
	b.refuses(fault.Invalid, "another conversation")(b.edits("b", func(d *questions.Draft) { d.Phrasings = []string{"B again"} }))
	b.holds("A|1|a|c", "B|2||c", "A again|1|a|")
}

func TestNoChangeUndoesWhatItsEditorHasNotSeen(t *testing.T) {
	t.Parallel()
	b := newBot(t)
	const sheet = "id,question,expected_sql\na,A,1\nb,B,2\nc,C,3\n"
	seen := questions.Guard{BaseVersion: b.imports(sheet).Version}
	must(b.edits("a", func(d *questions.Draft) { d.ExpectedSQL = "7" }))
	must(questions.Delete(t.Context(), b.workspace, b.name, "b", seen))
	none := questions.ImportOptions{}
	b.refuses(fault.Conflict, "expected_sql of question a")(questions.Delete(t.Context(), b.workspace, b.name, "a", seen))
	b.refuses(fault.Conflict, "than you checked")(questions.Confirm(t.Context(), b.workspace, b.name, "a", "7", seen))
	b.refuses(fault.Conflict, "expected_sql of question a")(b.importing("question,expected_sql\nA,1\n", none, seen))
	b.refuses(fault.Conflict, "deleted")(b.importing("question,expected_sql\nB,2\n", none, seen))
	must(b.importing("question,expected_sql\nC,8\n", none, seen))
	preview := must(b.importing(sheet, none, questions.Guard{Preview: true}))
	if preview.Added != 1 || preview.Changed != 2 || preview.Version != b.latest().Number {
		t.Errorf("the preview is %+v", preview)
	}
	b.holds("A|7||", "C|8||")
}

func TestAnEditDoesNotReachTheQuestionThatTookADeletedOnesID(t *testing.T) {
	t.Parallel()
	b := newBot(t)
	seen := questions.Guard{BaseVersion: b.imports("id,question,expected_sql\n1,A,1\n").Version}
	draft := questions.Draft{Question: b.question("1")}
	draft.Note = "Of A"
	must(questions.Delete(t.Context(), b.workspace, b.name, "1", seen))
	b.imports("id,question,expected_sql\n1,B,2\n")
	b.refuses(fault.Conflict, "question, expected_sql")(questions.Replace(t.Context(), b.workspace, b.name, "1", draft, seen))
}
