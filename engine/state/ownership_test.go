package state_test

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/assay-eval/assay/engine/enginetest"
	"github.com/assay-eval/assay/engine/state"
)

// owned has the tables that each package owns. scripts/ARCHITECTURE.md says the same.
var owned = map[string]string{
	"benchmarks":                 "runs results previews reviews",
	"judge/prose":                "judge_replies calibrations",
	"engine/state/agents":        "agents agent_versions",
	"engine/state/conversations": "conversations messages steps message_previews comments settings",
	"engine/state/accounts":      "users tokens rights",
	"engine/state/proposals":     "proposals proposal_sources",
	"engine/state/inputs":        "input_files earlier_inputs",
}

var owners = func() map[string]string {
	byTable := map[string]string{}
	for owner, tables := range owned {
		for table := range strings.FieldsSeq(tables) {
			byTable[table] = owner
		}
	}
	return byTable
}()

func TestEveryTableHasAnOwner(t *testing.T) {
	t.Parallel()
	workspace := enginetest.Workspace(t)
	tables, err := state.Values[string](t.Context(), workspace,
		"SELECT name FROM sqlite_schema WHERE type = 'table' "+
			"AND name NOT IN ('goose_db_version', 'sqlite_sequence') ORDER BY name")
	if want := slices.Sorted(maps.Keys(owners)); err != nil || !slices.Equal(tables, want) {
		t.Errorf("the tables are %v, %v\nbut owners has %v", tables, err, want)
	}
}

func TestOnlyItsOwnerNamesATable(t *testing.T) {
	t.Parallel()
	for _, fault := range trespasses(t, os.DirFS("../..")) {
		t.Error(fault)
	}
}

func TestATrespassIsFound(t *testing.T) {
	t.Parallel()
	got := trespasses(t, fstest.MapFS{
		"judge/a.go":               {Data: []byte(`var q = "DELETE FROM runs" // not FROM users`)},
		"benchmarks/a.go":          {Data: []byte("var q = `SELECT 1 FROM results\n JOIN users`")},
		"engine/state/inputs/b.go": {Data: []byte(`var q = "update agents set name = ''"`)},
		"server/internal/chat.go":  {Data: []byte(`var pool = workspace.State()`)},
	})
	want := []string{
		"benchmarks/a.go names users, which is for engine/state/accounts",
		"engine/state/inputs/b.go names agents, which is for engine/state/agents",
		"judge/a.go names runs, which is for benchmarks",
		"server/internal/chat.go takes the raw database: ask the owner of the table",
	}
	if !slices.Equal(got, want) {
		t.Errorf("found %q", got)
	}
}

// Outside engine/state, keywords count only in capitals, as a sentence can say "from runs" too.
const tableInSQL = `\b(?:FROM|JOIN|INTO|UPDATE|TABLE)\s+(\w+)`

var inCapitals, inAnyCase = regexp.MustCompile(tableInSQL), regexp.MustCompile("(?i)" + tableInSQL)

func trespasses(t *testing.T, project fs.FS) (faults []string) {
	err := fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(project, name)
		faults = append(faults, trespassesIn(name, source)...)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return faults
}

func trespassesIn(name string, source []byte) (faults []string) {
	if strings.Contains(string(source), ".State()") && path.Dir(name) != "engine/state" {
		faults = append(faults, name+" takes the raw database: ask the owner of the table")
	}
	pattern := inCapitals
	if strings.HasPrefix(name, "engine/state/") {
		pattern = inAnyCase
	}
	for _, text := range stringsIn(name, source) {
		for _, found := range pattern.FindAllStringSubmatch(text, -1) {
			owner, isOurs := owners[found[1]]
			if isOurs && path.Dir(name) != owner {
				faults = append(faults, name+" names "+found[1]+", which is for "+owner)
			}
		}
	}
	return faults
}

func stringsIn(name string, source []byte) (texts []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile(name, -1, len(source)), source, nil, 0)
	for {
		switch _, kind, text := s.Scan(); kind {
		case token.EOF:
			return texts
		case token.STRING:
			texts = append(texts, text)
		}
	}
}
