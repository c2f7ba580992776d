package view_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/internal/view"
	"github.com/assay-eval/assay/engine/sqltext"
)

func TestParseReadsWhatToolsWrite(t *testing.T) {
	t.Parallel()
	const yaml = "comment: Orders\nsource: orders\n"
	for text, want := range map[string][]view.Definition{
		"CREATE OR REPLACE VIEW IF NOT EXISTS shop.main.big AS SELECT 1;": {
			{Path: []string{"shop", "main", "big"}, Body: "SELECT 1"},
		},
		"CREATE VIEW v (a COMMENT 'it''s', b) COMMENT 'All' AS SELECT 1, 2 WITH LOCAL CHECK OPTION": {
			{Path: []string{"v"}, Columns: []view.Column{{"a", "it's"}, {"b", ""}}, Comment: "All", Body: "SELECT 1, 2"},
		},
		"SET ANSI_NULLS ON\nGO\nCREATE VIEW [a b] AS SELECT go FROM t\nGO\nCREATE VIEW c AS SELECT 2; GRANT SELECT ON c TO x": {
			{Path: []string{"a b"}, Body: "SELECT go FROM t"}, {Path: []string{"c"}, Body: "SELECT 2"},
		},
		"CREATE VIEW m WITH METRICS LANGUAGE YAML AS $$" + yaml + "$$": {{Path: []string{"m"}, Body: yaml, IsMetric: true}},

		yaml: {{Body: yaml, IsMetric: true}},
	} {
		got, err := view.Parse(sqltext.Syntax{BracketNames: true}, text)
		for i := range got {
			if !strings.Contains(text, got[i].Text) || !strings.Contains(got[i].Text, got[i].Body) {
				t.Errorf("%s: the statement is %q", text, got[i].Text)
			}
			got[i].Text = ""
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\ngot  %+v, %v\nwant %+v", text, got, err, want)
		}
	}
}

func TestParseSaysWhatIsMalformed(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"":                                   "there is no view here",
		"DROP VIEW v":                        "there is no view here",
		"CREATE TABLE t AS SELECT 1":         "this is not a view (CREATE TABLE t",
		"CREATE VIEW a.b.c.d AS SELECT 1":    "expected the view's name",
		"CREATE VIEW v (1) AS SELECT 1":      "expected the name of a column of view v",
		"CREATE VIEW v AS":                   "view v has no query",
		"CREATE VIEW m WITH METRICS AS 'x'":  "must stand between $$ and $$",
		"CREATE VIEW m WITH METRICS AS $$ x": "must stand between $$ and $$",
	} {
		_, err := view.Parse(sqltext.DuckDB, text)
		expectFault(t, text, err, fault.Invalid, want)
	}
}
