package genie

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

// bundle is the part of a Databricks bundle's YAML that defines Genie spaces.
type bundle struct {
	Variables map[string]any
	Resources struct {
		Spaces map[string]map[string]any `yaml:"genie_spaces"`
	}
}

var variable = regexp.MustCompile(`\$\{var\.([\w-]+)\}`)

// unbundle returns the space in a bundle as the API would reply it, and any other text as it is.
func (im *importer) unbundle(text []byte) ([]byte, error) {
	if json.Valid(text) {
		return text, grid.CheckValues(string(text))
	}
	documents, err := grid.ParseYAML(string(text), spec.MaxBytes)
	if errors.Is(err, grid.ErrLimit) {
		return nil, err
	}
	var b bundle
	if len(documents) == 0 || documents[0].Decode(&b) != nil || len(b.Resources.Spaces) == 0 {
		return text, nil //nolint:nilerr // it is no bundle, and the next reader says what is wrong
	}
	keys := slices.Sorted(maps.Keys(b.Resources.Spaces))
	if len(keys) > 1 {
		return nil, fmt.Errorf("the bundle has several spaces (%s): put each in a file of its own", strings.Join(keys, ", "))
	}
	space := b.Resources.Spaces[keys[0]]
	if space["serialized_space"] == nil {
		return nil, fmt.Errorf("the bundle has no serialized_space: import the file that it names, %v", space["file_path"])
	}
	encoded, err := json.Marshal(space)
	if err != nil {
		return nil, fmt.Errorf("the bundle's space has a key that is not text: %w", err)
	}
	unset := map[string]bool{}
	encoded = variable.ReplaceAllFunc(encoded, func(use []byte) []byte {
		value := b.Variables[string(variable.FindSubmatch(use)[1])]
		if described, isDescribed := value.(map[string]any); isDescribed {
			value = described["default"]
		}
		if name, isText := value.(string); isText && !strings.ContainsAny(name, "\"\\\n") {
			return []byte(name)
		}
		unset[string(use)] = true
		return use
	})
	delete(unset, "${var.warehouse_id}")
	for _, use := range slices.Sorted(maps.Keys(unset)) {
		im.note("The file gives no default for %s: write its value there, and import it again.", use)
	}
	return encoded, nil
}
