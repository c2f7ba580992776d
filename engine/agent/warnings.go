package agent

import (
	"context"
	"fmt"
	"strings"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/builtin"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/fault"
)

// Warnings sets a version against the loaded data, and says in sentences which of its tables are missing
// and which of its examples do not run. Unlike Check, it goes on after the first fault.
func (v *Version) Warnings(ctx context.Context, workspace *engine.Workspace) ([]string, error) {
	ctx = engine.Within(ctx, nil) // it is the agent's tables that count, whoever asks
	if v.Definition.Connection != nil {
		return []string{}, nil // its context does not reach it
	}
	catalog, _, err := workspace.DataVersion(ctx, v.Catalog())
	switch {
	case fault.CodeOf(err) == fault.NotFound:
		return []string{fmt.Sprintf("Catalog %s is not loaded.", v.Catalog())}, nil
	case err != nil:
		return []string{sentence(err.Error())}, ctx.Err()
	case catalog == "":
		return []string{"It names no catalog, and there is no default one."}, nil
	case v.anchor != nil && v.Catalog() == "":
		return []string{"It names no catalog, and there was no default when it was shared, so its users can read nothing."}, nil
	}
	warnings, sound := v.checkTables(ctx, workspace, catalog)
	if len(sound.Definition.Tables) == 0 && len(v.Definition.Tables) > 0 {
		return warnings, ctx.Err()
	}
	access, err := sound.Access(ctx, workspace)
	if err != nil {
		return append(warnings, sentence(err.Error())), ctx.Err()
	}
	if v.anchor != nil && len(v.Definition.Tables) == 0 {
		loaded, err := workspace.Tables(ctx, catalog)
		if err == nil && len(loaded) > len(access.Tables) {
			warnings = append(warnings, "It names no catalog, so its users cannot read what was loaded after it was shared.")
		}
	}
	for i, example := range v.Definition.Examples {
		query := v.Definition.Query(example.SQL)
		query.Catalog = catalog
		query.Parameters = (*engine.Parameters)(example.Parameters)
		query.Within = access
		if _, err := workspace.Translate(ctx, query); err != nil {
			cause, _, _ := strings.Cut(err.Error(), "\n")
			warnings = append(warnings,
				sentence(fmt.Sprintf("Example %d, “%s”, does not run: %s", i+1, spec.Excerpt(example.Question, 80), cause)))
		}
	}
	return warnings, ctx.Err()
}

// checkTables also returns a copy of the version without the tables that cannot be found.
func (v *Version) checkTables(ctx context.Context, workspace *engine.Workspace, catalog string) ([]string, Version) {
	warnings, sound := []string{}, *v
	if schema, err := builtin.Resolve(ctx, workspace, v.Definition, catalog); err == nil {
		for _, warning := range schema.Warnings {
			warnings = append(warnings, sentence(warning))
		}
		return warnings, sound
	}
	sound.Definition.Tables = nil
	for _, table := range v.Definition.Tables {
		alone := Definition{Dialect: v.Definition.Dialect, Tables: []Table{table}}
		_, err := builtin.Resolve(ctx, workspace, alone, catalog)
		switch {
		case err == nil:
			sound.Definition.Tables = append(sound.Definition.Tables, table)
		case fault.CodeOf(err) == fault.NotFound:
			warnings = append(warnings, fmt.Sprintf("Table %s is not in catalog %s.", table.Name, catalog))
		default:
			warnings = append(warnings, sentence(err.Error()))
		}
	}
	return warnings, sound
}

func sentence(text string) string {
	return strings.ToUpper(text[:1]) + strings.TrimRight(text[1:], ".") + "."
}
