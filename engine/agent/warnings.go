package agent

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/datasets/phrase"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/builtin"
	"github.com/assay-eval/assay/engine/agent/internal/remote"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/fault"
)

// Check returns what would keep a version from answering, its model aside, and what it would have to do without.
// catalog is for an agent that names none.
func (v *Version) Check(ctx context.Context, workspace *engine.Workspace, catalog string) (warnings []string, err error) {
	d := v.Definition
	if d.Connection != nil {
		if _, err := remote.New(*d.Connection); err != nil {
			return nil, fmt.Errorf("agent %s: %w", d.Name, err)
		}
		return nil, nil
	}
	schema, err := v.schema(ctx, workspace, catalog)
	if err != nil {
		return nil, err
	}
	return schema.Warnings, nil
}

// schema returns what the built-in agent works from. It is an error if that is nothing.
func (v *Version) schema(ctx context.Context, workspace *engine.Workspace, catalog string) (*builtin.Schema, error) {
	sources, err := v.Sources(ctx, workspace, catalog)
	if err != nil {
		return nil, err
	}
	schema := builtin.Describe(spec.Unfenced(v.Definition), sources)
	if schema.IsEmpty() {
		causes := slices.Concat(schema.Warnings, []string{noTables})
		return nil, fault.Errorf(fault.NotFound, "agent %s: %s", v.Definition.Name, causes[0])
	}
	return schema, nil
}

const noTables = "its list of tables is empty: add some, or leave the list out for all those of its catalog"

// Warnings says in sentences what a version has to do without on the loaded data, and which of its examples do not run.
func (v *Version) Warnings(ctx context.Context, workspace *engine.Workspace) ([]string, error) {
	d := v.Definition
	sources, err := v.Sources(ctx, workspace, "")
	if err != nil {
		return []string{sentence(err.Error())}, ctx.Err()
	}
	if d.Connection != nil {
		return lists.Map(sources.Problems, sentence), nil // its data need not be here, and its context does not reach it
	}
	schema := builtin.Describe(d, sources)
	warnings := schema.Warnings
	if d.Tables != nil && len(d.Tables) == 0 {
		warnings = append(warnings, noTables)
	}
	if schema.IsEmpty() {
		return lists.Map(warnings, sentence), nil
	}
	ctx = engine.Within(ctx, func() (*engine.Access, error) { return &sources.Access, nil })
	for i, example := range d.Examples {
		query := d.Query(example.SQL, engine.QuerySettings{Parameters: example.Parameters})
		query.Catalog = sources.Catalog
		if _, err := workspace.Translate(ctx, query); err != nil {
			cause, _, _ := strings.Cut(err.Error(), "\n")
			warnings = append(warnings,
				fmt.Sprintf("Example %d, “%s”, does not run: %s", i+1, phrase.Excerpt(example.Question, 80), cause))
		}
	}
	return lists.Map(warnings, sentence), ctx.Err()
}

// Suggest makes sample questions from a version's context and data, without a model.
func (v *Version) Suggest(ctx context.Context, workspace *engine.Workspace) ([]string, error) {
	schema, err := v.schema(ctx, workspace, "")
	if err != nil {
		return nil, err
	}
	return schema.Suggest(ctx, workspace)
}

func sentence(text string) string {
	return strings.ToUpper(text[:1]) + strings.TrimRight(text[1:], ".") + "."
}
