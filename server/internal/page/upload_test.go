package page_test

import (
	"archive/zip"
	"errors"
	"strings"
	"testing"
	"testing/fstest"
)

func TestUploadAZipOfPartFiles(t *testing.T) {
	t.Parallel()
	b := newSite(t).open("/")
	var zipped strings.Builder
	archive := zip.NewWriter(&zipped)
	part := &fstest.MapFile{Data: []byte(sales)}
	files := fstest.MapFS{"sales/shop=01/part-0.csv": part, "sales/shop=02/part-0.csv": part, "notes.md": {}}
	must(0, errors.Join(archive.AddFS(files), archive.Close()))
	b.click("Load your data")
	b.drop("sales.csv", sales)
	b.sees("Loaded local.sales: 3 rows")
	b.lacks("It replaced")
	b.drop("export.zip", zipped.String())
	b.sees("Loaded local.sales: 6 rows. It replaced the table", "shop: kept as text", "Skipped export.zip/notes.md")
	b.audit("data-zip")
}
