package api

import (
	"context"
	"fmt"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine"
)

// DialectList is the kinds of SQL that queries can be written in.
type DialectList struct {
	Dialects []engine.Dialect `json:"dialects" doc:"The default first"`
}

func (s *server) listDialects(context.Context, *nothing) (*body[DialectList], error) {
	return reply(DialectList{engine.Dialects()}, nil)
}

// SettingParams are the settings of queries, for a route whose body is not JSON.
type SettingParams struct {
	AsOf       string `query:"as_of" doc:"The date or time that clock functions give, such as 2025-10-20"`
	IgnoreCase bool   `query:"ignore_case" doc:"Text compares without case, as in SQL Server"`
}

// describeSettings adds to the API's description what a struct's tag cannot say.
func describeSettings(api *huma.OpenAPI) {
	api.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[datasets.Parameters](), reflect.TypeFor[parametersSchema]())
	api.Components.Schemas.RegisterTypeAlias(reflect.TypeFor[engine.Parameters](), reflect.TypeFor[parametersSchema]())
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
