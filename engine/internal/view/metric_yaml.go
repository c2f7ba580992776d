package view

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/assay-eval/assay/datasets/lists"
	"github.com/assay-eval/assay/engine/fault"
)

// document is the YAML of a metric view. Other holds each key that has no field.
type document struct {
	Comment    string
	Source     string
	Filter     string
	Joins      []joinEntry
	Dimensions []field
	Fields     []field // the newer name of dimensions
	Measures   []field
	Other      map[string]any `yaml:",inline"`
}

type joinEntry struct {
	Name, Source, On, Cardinality string
	Using                         []string
	Joins                         []joinEntry
	Other                         map[string]any `yaml:",inline"`
}

type field struct {
	Name, Expr, Comment string
	DisplayName         string `yaml:"display_name"`
	Synonyms            []string
	Other               map[string]any `yaml:",inline"`
}

func (d document) fields() []field { return slices.Concat(d.Dimensions, d.Measures) }

func namesOf(fields []field) []string {
	return lists.Map(fields, func(f field) string { return f.Name })
}

func readDocument(text string) (doc document, err error) {
	if err := yaml.Unmarshal([]byte(text), &doc); err != nil {
		return doc, fault.Errorf(fault.Query, "its YAML cannot be read: %w. Put an expression in double quotes "+
			"if it starts with a backtick or has a colon", err)
	}
	doc.Dimensions = append(doc.Dimensions, doc.Fields...)
	fields := doc.fields()
	switch {
	case strings.TrimSpace(doc.Source) == "":
		return doc, fault.Errorf(fault.Query, "it has no source")
	case len(fields) == 0:
		return doc, fault.Errorf(fault.Query, "it has no dimensions and no measures")
	}
	for _, f := range fields {
		if f.Name == "" && strings.HasSuffix(strings.TrimSpace(f.Expr), "*") {
			return doc, fault.Errorf(fault.Unsupported, "assay cannot take fields from %s: list them by name", f.Expr)
		}
		if f.Name == "" || strings.TrimSpace(f.Expr) == "" {
			return doc, fault.Errorf(fault.Query, "each dimension and measure needs a name and an expr, and %q lacks one",
				f.Name+f.Expr)
		}
	}
	return doc, errors.Join(distinct(namesOf(fields)), unknownKey(doc.Other, "version", "materialization"))
}

// unknownKey refuses a key that may change the rows, which is any but the harmless ones.
func unknownKey(keys map[string]any, harmless ...string) error {
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if !slices.Contains(harmless, key) {
			return fault.Errorf(fault.Unsupported, "assay cannot follow its key %q", key)
		}
	}
	return nil
}

// about says what a field means, for people and for the built-in agent.
func (f field) about() string {
	others := f.Synonyms
	if f.DisplayName != "" && !strings.EqualFold(f.DisplayName, f.Name) {
		others = append([]string{f.DisplayName}, others...)
	}
	if others == nil {
		return f.Comment
	}
	return strings.TrimSpace(f.Comment + " Also called " + strings.Join(others, ", ") + ".")
}
