package option_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

// checked are the folders whose errors must carry their options, with all that is below them.
var checked = []string{"benchmarks", "datasets", "engine", "judge", "server"}

var (
	makesError  = regexp.MustCompile(`^errors\.New$|(Errorf|Limitf|Misquotedf)$`)
	spelledFlag = regexp.MustCompile("[ (\"`]--[a-z]")
	// A flag of another program, or in a command to type, is not an option of the request that failed.
	command = regexp.MustCompile(`(assay [a-z]+|curl,) [^:;]*`)
)

func TestNoErrorSpellsAFlag(t *testing.T) {
	for _, folder := range checked {
		err := fs.WalkDir(os.DirFS(root), folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			for _, lost := range lostFlags(t, filepath.Join(root, path), nil) {
				t.Errorf("%s: give the flag as an option.Flag to option.Errorf, or as a fault.Option to fault.Errorf", lost)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestLostFlagsAreFound(t *testing.T) {
	const source = `package p
		const advice = "raise --max-sql"
		var _ = errors.New("give --agent")
		var _ = fault.Errorf(fault.Limit, "too long: " + advice)
		var _ = fmt.Errorf("give %s", option.Flag("agent"))
		var _ = option.Errorf("give %s", option.Flag("agent"))
		var _ = errors.New("not loaded: use assay load --catalog shop")`
	if got := lostFlags(t, "p.go", source); !slices.Equal(got, []string{"p.go:3:11", "p.go:4:11", "p.go:5:11"}) {
		t.Errorf("found %q", got)
	}
}

// lostFlags returns the places in a file where an error names a flag that it will not carry.
func lostFlags(t *testing.T, path string, source any) (places []string) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, source, 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if call, ok := node.(*ast.CallExpr); ok && makesError.MatchString(types.ExprString(call.Fun)) {
			if spellsFlag(call) || dropsFlag(call) {
				places = append(places, files.Position(call.Pos()).String())
			}
		}
	}
	return places
}

// spellsFlag looks in the texts below a node, and in the constants of its file that it names.
func spellsFlag(below ast.Node) bool {
	for node := range ast.Preorder(below) {
		switch node := node.(type) {
		case *ast.BasicLit:
			if spelledFlag.MatchString(command.ReplaceAllString(node.Value, "")) {
				return true
			}
		case *ast.Ident:
			if node.Obj == nil || node.Obj.Kind != ast.Con {
				continue
			}
			if slices.ContainsFunc(node.Obj.Decl.(*ast.ValueSpec).Values, func(e ast.Expr) bool { return spellsFlag(e) }) {
				return true
			}
		}
	}
	return false
}

// dropsFlag finds a flag that is given to fmt.Errorf, which only prints it.
func dropsFlag(call *ast.CallExpr) bool {
	return types.ExprString(call.Fun) == "fmt.Errorf" && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		written := types.ExprString(arg)
		return strings.HasPrefix(written, "option.Flag(") || strings.HasPrefix(written, "fault.Option(")
	})
}
