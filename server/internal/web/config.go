package web

import (
	"fmt"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/benchmarks"
	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
)

// CookieName is that of the page's session.
const CookieName = "assay_session"

// MaxBody leaves room for a benchmark of the most questions allowed.
const MaxBody = 64_000_000

// Config is that of an API whose routes have a prefix.
func Config(title, prefix string) huma.Config {
	config := huma.DefaultConfig(title, "1")
	config.OpenAPIPath = prefix + "/openapi"
	// The docs page loads scripts from the internet, and the hook adds a $schema field to every reply.
	config.DocsPath = ""
	config.SchemasPath = ""
	config.CreateHooks = nil
	format := huma.Format{Marshal: export.WriteJSON, Unmarshal: huma.DefaultJSONFormat.Unmarshal}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token":  {Type: "http", Scheme: "bearer"},
		"cookie": {Type: "apiKey", In: "cookie", Name: CookieName},
	}
	describeSettings(config.OpenAPI)
	return config
}

// describeSettings adds to the API's description what a struct's tag cannot say.
func describeSettings(api *huma.OpenAPI) {
	api.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[datasets.Parameters](), reflect.TypeFor[parametersSchema]())
	api.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[benchmarks.Notes](), reflect.TypeFor[[]string]())
	api.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[datasets.Rows](), reflect.TypeFor[rowsSchema]())
	api.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[datasets.Results](), reflect.TypeFor[rowsSchema]())
	api.OnAddOperation = append(api.OnAddOperation, describeDialects)
}

// parametersSchema lets parameters be an object, or text as in a benchmark's cell.
type parametersSchema map[string]any

func (parametersSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{
		{Type: huma.TypeObject, AdditionalProperties: true},
		{Type: huma.TypeString, Examples: []any{"status=open; year=2024"}},
	}}
}

// rowsSchema lets a result be a list of rows or of records, or an object with columns and rows.
type rowsSchema map[string]any

func (rowsSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{
		{Type: huma.TypeArray, Items: &huma.Schema{}, Examples: []any{[]any{[]any{"bolt", 4}}}},
		{Type: huma.TypeObject, AdditionalProperties: true},
	}}
}

// describeDialects lists the dialects at every field and parameter named dialect.
func describeDialects(api *huma.OpenAPI, operation *huma.Operation) {
	choices := fmt.Sprintf("%s. The default is %s", engine.DialectChoices(), engine.Dialects()[0].Name)
	for _, parameter := range operation.Parameters {
		if parameter.Name == "dialect" {
			parameter.Description = choices
		}
	}
	for _, schema := range api.Components.Schemas.Map() {
		field := schema.Properties["dialect"]
		if field != nil {
			field.Description = choices
		}
	}
}
