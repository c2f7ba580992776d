package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestNothingThatWasReleasedIsGoneOrChanged(t *testing.T) {
	t.Parallel()
	const root = "../.."
	dependOnSource(root)
	released := parse(string(must(os.ReadFile("released.txt"))))
	for _, subject := range []string{"go engine.Open", "flag assay --json", "route GET /healthz", "output assay version $"} {
		if released[subject] == nil {
			t.Errorf("released.txt lacks %s", subject)
		}
	}
	for _, broken := range breaks(released, must(survey(root, released))) {
		t.Error(broken)
	}
}

// dependOnSource lists the source's folders. Go keeps a test's result until a file or folder that the test itself opened
// changes, and here only child processes read the source.
func dependOnSource(root string) {
	for _, folder := range []string{"benchmarks", "datasets", "engine", "judge", "server"} {
		must(0, filepath.WalkDir(filepath.Join(root, folder), func(_ string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == "node_modules" {
				return fs.SkipDir
			}
			return err
		}))
	}
	must(os.Stat(filepath.Join(root, "go.mod")))
}

// edit replaces a part of a text, and says what that must break. With no broken, it must break nothing.
type edit struct{ name, old, new, broken string }

// checkEdits lists a text before and after each edit. The first list goes through its file's form, as released.txt does.
func checkEdits(t *testing.T, text string, list func(text string, released surface) surface, edits []edit) {
	released := parse(list(text, nil).String())
	for _, e := range edits {
		t.Run(e.name, func(t *testing.T) {
			if !strings.Contains(text, e.old) {
				t.Fatalf("there is no %q to replace", e.old)
			}
			today := list(strings.ReplaceAll(text, e.old, e.new), released)
			found := strings.Join(breaks(released, today), "\n")
			if !strings.Contains(found, e.broken) || e.broken == "" && found != "" {
				t.Errorf("found %q, want %q", found, e.broken)
			}
		})
	}
}

func TestChangesToGoNames(t *testing.T) {
	t.Parallel()
	const cup = "type Cup struct{ Size int `json:\"size\"` }\nfunc (Cup) Fill(drink string) {}"
	const shop = `package shop
import "example.com/m/basics"
const Hot = "hot"
var Price basics.Price
type Till interface{ Open() }
type receipt struct{ Total int }
func Pay(cup Cup, coins ...int) receipt { return receipt{} }
` + cup
	list := func(text string, released surface) surface {
		basics := "package basics\ntype Price int\n"
		if strings.Contains(text, "basics.Mug") {
			basics += strings.ReplaceAll(cup, "Cup", "Mug")
		}
		source := t.TempDir()
		for name, content := range map[string]string{
			"go.mod":           "module example.com/m\ngo 1.26",
			"shop/shop.go":     text,
			"basics/basics.go": basics,
		} {
			path := filepath.Join(source, name)
			must(0, os.MkdirAll(filepath.Dir(path), 0o700))
			must(0, os.WriteFile(path, []byte(content), 0o600))
		}
		found := surface{}
		must(0, found.addGo(source, released))
		return found
	}
	checkEdits(t, shop, list, []edit{
		{"a new function", "const Hot", "func New() {}\nconst Hot", ""},
		{"a renamed parameter", "coins", "money", ""},
		{"a renamed hidden type", "receipt", "bill", ""},
		{"a moved type", cup, "type Cup = basics.Mug", ""},
		{"a removed function", "func Pay", "func pay", "go shop.Pay is gone"},
		{"a changed parameter", "...int", "[]int", "go shop.Pay was func(shop.Cup, []int...) (hidden), and is"},
		{"a changed field", "Size int", "Size int64", "go shop.Cup.Size was field int,"},
		{"a changed JSON name", `"size"`, `"volume"`, "go shop.Cup.Size was json size"},
		{"a removed field of a hidden type", "Total", "Sum", "go shop.Pay(result 1)(hidden).Total is gone"},
		{"a method that needs a pointer", "func (Cup)", "func (*Cup)", "go shop.Cup.Fill was of a value"},
		{"a new method of an interface", "Open()", "Open(); Close()", "go shop.Till now requires Close"},
		{"a changed code", `"hot"`, `"warm"`, `go shop.Hot was = "hot"`},
	})
}

func TestChangesToACommand(t *testing.T) {
	t.Parallel()
	const help = `Usage:
  assay export RUN [flags]

Flags:
  -o, --output string   the file
      --raw             as it is
`
	list := func(text string, _ surface) surface {
		found := surface{}
		found.addHelp("assay export", text)
		return found
	}
	checkEdits(t, help, list, []edit{
		{"a new flag", "Flags:", "Flags:\n      --all   everything", ""},
		{"a new optional argument", "RUN", "ID [FILE]", ""},
		{"a new required argument", "RUN", "RUN FILE", "command assay export now requires argument 2"},
		{"a removed flag", "--raw", "--plain", "flag assay export --raw is gone"},
		{"a removed shorthand", "-o,", "   ", "flag assay export --output was -o"},
		{"a changed type", "--raw ", "--raw int", "flag assay export --raw was bool"},
	})
}

func TestChangesToARoute(t *testing.T) {
	t.Parallel()
	const document = `{
		"paths": {"/cups/{cup}": {"put": {
			"parameters": [{"name": "size", "in": "query", "schema": {"type": "string", "enum": ["small", "big"]}}],
			"requestBody": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Order"}}}},
			"responses": {"200": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Cup"}}}}}}}},
		"components": {"schemas": {
			"Order": {"type": "object", "required": ["drink"], "properties": {"drink": {"type": "string"}, "milk": {}}},
			"Cup": {"type": "object", "required": ["price"], "properties": {"price": {"type": "number"},
				"refills": {"type": "array", "items": {"$ref": "#/components/schemas/Cup"}}}}}}}`
	list := func(text string, _ surface) surface {
		var described description
		must(0, json.Unmarshal([]byte(text), &described))
		found := surface{}
		found.addDescription(described)
		return found
	}
	checkEdits(t, document, list, []edit{
		{"a renamed schema", "Cup", "Mug", ""},
		{"a renamed part of the path", "{cup}", "{id}", ""},
		{"a new field", `"milk"`, `"sugar": {}, "milk"`, ""},
		{"a field that is no longer required", `["drink"]`, "[]", ""},
		{"a changed method", `"put"`, `"post"`, "route PUT /cups/{} is gone"},
		{"a removed parameter", `"size"`, `"volume"`, "route PUT /cups/{} query size is gone"},
		{"a removed value", `"small", `, "", `query size was takes "small"`},
		{"a removed field", `"milk"`, `"cream"`, "request $.milk is gone"},
		{"a newly required field", `["drink"]`, `["drink", "milk"]`, "request $ now requires milk"},
		{"a changed type", `"number"`, `"string"`, "200 $.price was number"},
		{"a field that may be left out", `["price"]`, "[]", "200 $.price was always"},
		{"a field that may be null", `"number"`, `["number", "null"]`, "200 $.price now requires a check for null"},
	})
}
