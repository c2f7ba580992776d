package engine_test

import (
	"slices"
	"testing"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/result"
)

func TestTheReleasedAnalysisStillWorks(t *testing.T) {
	t.Parallel()
	workspace := openWorkspace(t, engine.Options{})
	loadCSV(t, workspace, engine.LoadOptions{Table: "t"}, "name,score\na,1\nb,1\n")
	ctx := t.Context()
	session, err := workspace.Session(ctx, "")
	mustSucceed(t, err)
	defer session.Close()
	firstCell := func(from string) string {
		rows, err := session.Trusted(ctx, "SELECT c0 FROM "+from)
		mustSucceed(t, err)
		return rows[0][0].Text
	}
	top, err := session.Prepare(ctx, "FROM (SELECT name FROM t ORDER BY score LIMIT 1) ORDER BY name", "")
	mustSucceed(t, err)

	if traits := session.Traits(top); !traits.Sorted || traits.Limited {
		t.Errorf("the traits are %+v", traits)
	}
	if !session.SameSQL(top, "from (select name from t order by score limit 1) order by name") {
		t.Error("the query in lower case is another query")
	}
	ranking, err := session.Ranking(ctx, top)
	if err != nil || !slices.Equal(ranking.Keys, []int{0}) {
		t.Errorf("the ranking is %+v, %v", ranking, err)
	}
	for highest, want := range map[bool]string{false: "a", true: "b"} {
		broken, err := session.TieBroken(ctx, top, highest)
		mustSucceed(t, err)
		if got := firstCell(broken.Relation()); got != want {
			t.Errorf("with highest %t the tie goes to %s, want %s", highest, got, want)
		}
	}

	table := session.Reading(top).Tables[0]
	mustSucceed(t, session.Substitute(ctx, table, [][]result.Cell{{{Text: "z"}, {Text: "5"}}}))
	redirected, err := session.OnSubstitutes(ctx, top)
	mustSucceed(t, err)
	source, _ := session.Source(table)
	substitute, loaded := firstCell(redirected.Relation()), firstCell(source)
	if substitute != "z" || loaded != "a" {
		t.Errorf("the substitute has %s and the loaded table %s", substitute, loaded)
	}
}
