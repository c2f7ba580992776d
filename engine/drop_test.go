package engine_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/assay-eval/assay/engine"
)

func TestDroppingATableKeepsTheOthersAsTheyWere(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	source := filepath.Join(dir, "club.sqlite")
	db, err := sql.Open("sqlite3", source)
	if err != nil {
		t.Fatal(err)
	}
	_, err = db.Exec(`CREATE TABLE members (joined DATE); INSERT INTO members VALUES ('2020-05-01');
		CREATE TABLE "odd ""name" (n INT); INSERT INTO "odd ""name" VALUES (1)`)
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	workspace, err := engine.Open(filepath.Join(dir, "workspace"), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer workspace.Close()
	_, err = workspace.Load(t.Context(), []string{source}, engine.LoadOptions{})
	tables, listErr := workspace.Tables(t.Context(), "club")
	if err := errors.Join(err, listErr); err != nil {
		t.Fatal(err)
	}
	others := slices.DeleteFunc(tables, func(table engine.Table) bool { return table.Name == "members" })
	if err := workspace.DropTables(t.Context(), others); err != nil {
		t.Fatal(err)
	}
	if left, err := workspace.Tables(t.Context(), ""); len(left) != 1 {
		t.Errorf("these are left: %v, %v", left, err)
	}
	// It holds only while the column keeps its affinity.
	found, err := workspace.Query(t.Context(), engine.Query{SQL: "SELECT 1 FROM members WHERE joined >= '2022'",
		Dialect: "sqlite"})
	if err != nil || len(found.Rows) != 1 {
		t.Errorf("the query gave %v, %v", found, err)
	}
}

func TestADamagedCatalogCanBeDropped(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	workspace, err := engine.Open(dir, engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer workspace.Close()
	if err := os.WriteFile(filepath.Join(dir, "catalogs", "Broken.duckdb"), []byte("not a database"), 0o600); err != nil {
		t.Fatal(err)
	}
	before, _ := workspace.Catalogs()
	err = workspace.DropCatalog(t.Context(), "broken")
	after, _ := workspace.Catalogs()
	if err != nil || !slices.Equal(before, []string{"Broken"}) || len(after) != 0 {
		t.Errorf("the catalogs went from %v to %v: %v", before, after, err)
	}
}
