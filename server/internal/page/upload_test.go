package page_test

import (
	"archive/zip"
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xuri/excelize/v2"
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
	b.click("Replace 1 table")
	b.sees("Loaded local.sales: 6 rows. It replaced the table", "shop: kept as text", "Skipped export.zip/notes.md")
	b.audit("data-zip")
}

// workbook has two sheets with one row each.
func workbook(first, second string) string {
	book := excelize.NewFile()
	must(0, book.SetSheetName("Sheet1", first))
	must(book.NewSheet(second))
	for _, sheet := range []string{first, second} {
		must(0, errors.Join(book.SetCellValue(sheet, "A1", "amount"), book.SetCellValue(sheet, "A2", 7)))
	}
	return must(book.WriteToBuffer()).String()
}

func TestSeveralUploadsWaitTheirTurnAndNeverClash(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	b := s.open("/data")
	b.sees("No tables yet")
	b.holdWrites()
	b.drop("north.xlsx", workbook("Orders", "North"))
	b.drop("south.xlsx", workbook("Orders", "South"))
	b.drop("sales.csv", sales)
	b.sees("Reading north.xlsx", "south.xlsx waits its turn", "sales.csv waits its turn")
	b.releaseWrites()
	b.sees("Loaded local.North", "Loaded local.sales", "it would replace the table local.Orders, which came from north.xlsx")
	b.lacks("Loaded local.South")
	b.audit("upload-clash")
	b.fill("Schema", "south")
	b.click("Try again with these options")
	b.sees("Loaded local.south.Orders", "Loaded local.south.South")
}

func TestReplacingATableIsShownAndAskedFirst(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	s.call("POST /views", `{"text": "CREATE VIEW menu AS SELECT drink FROM sales; CREATE VIEW board AS FROM menu"}`)
	b := s.open("/data")
	b.drop("book.xlsx", workbook("Sales", "Costs"))
	b.sees("Nothing is loaded yet", "3 rows, 4 columns", "1 row, 1 column", "Without drink, cups, price, day")
	b.sees("View board reads it. View menu reads it.")
	b.audit("upload-replace")
	b.click("Leave this file out")
	b.lacks("book.xlsx")
	s.has("/tables", `"total":3`)
	s.has("/tables", `"rows":3`)
}

func TestEmptyingATableNeedsItsOption(t *testing.T) {
	t.Parallel()
	s := newCafe(t)
	b := s.open("/data", "400")
	b.drop("sales.csv", "drink,cups\n")
	b.sees("would empty local.main.sales, which has 3: set “Allow an empty table”")
	b.audit("upload-empty")
	b.click("Allow an empty table")
	b.click("Try again with these options")
	b.click("Replace 1 table")
	b.sees("Loaded local.sales: 0 rows")
}

func TestLoadOptionsBelongToTheirFile(t *testing.T) {
	t.Parallel()
	b := newSite(t).open("/data", "400")
	const dates = "day\n01/02/2025\n"
	b.click("Load options")
	b.fill("Table", "named")
	b.choose("Date order", "dmy")
	b.drop("first.csv", dates)
	b.sees("Loaded local.named")
	b.drop("second.csv", dates)
	b.sees("choose one of them")
	b.holds("find('select', 'Date order').ariaInvalid === 'true'")
	b.fill("Skip rows", "two")
	b.click("Try again with these options")
	b.sees("“Skip rows” takes whole numbers only")
	b.fill("Skip rows", " ")
	b.choose("Date order", "mdy")
	b.click("Try again with these options")
	b.sees("Loaded local.second")
	b.drop("third.csv", dates)
	b.sees("choose one of them")
}
