package grammar

import (
	"strings"

	"github.com/assay-eval/assay/engine/sqltext"
)

// builtIn are the rules that take one token. An identifier is a word that is reported as a name.
// A lettered number, such as 2024_sales, is a name in some dialects.
var builtIn = map[string]func(sqltext.Token) bool{
	"word":       sqltext.Token.IsName,
	"identifier": sqltext.Token.IsName,
	"string":     func(t sqltext.Token) bool { return t.Kind == sqltext.String },
	"number":     func(t sqltext.Token) bool { return t.Kind == sqltext.Number },
	"lettered": func(t sqltext.Token) bool {
		return t.Kind == sqltext.Number && strings.Trim(t.Text, "0123456789.") != ""
	},
	"token": func(sqltext.Token) bool { return true },
}
