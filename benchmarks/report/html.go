package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/assay-eval/assay/datasets/phrase"
)

// MostInHTML is how many failures a browser still opens at once.
const MostInHTML = 2000

var (
	//go:embed report.html
	layout string
	//go:embed report.css
	styles string
)

var page = template.Must(template.New("report").Funcs(template.FuncMap{
	"styles":  func() template.CSS { return template.CSS(styles) },
	"figure":  figure,
	"counted": phrase.Count[int],
	"verdict": verdictWord,
	"tables":  tablesOf,
	"words":   func(code any) string { return strings.ReplaceAll(fmt.Sprint(code), "_", " ") },
	"percent": func(share float64) float64 { return 100 * share },
}).Parse(layout))

// HTML writes a page that has no script and asks for no other file.
func (r *Report) HTML(out io.Writer) error { return page.Execute(out, r) }
