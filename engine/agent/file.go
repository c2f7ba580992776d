package agent

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets"
	"github.com/assay-eval/assay/engine/agent/internal/genie"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/fault"
)

var notInName = regexp.MustCompile(`[^\pL\pN._]+`)

// ReadFile reads an agent's YAML or a Genie space's export, and says what it left out.
// An agent with no name gets that of the space or the file.
func ReadFile(path string) (Definition, []string, error) {
	file, err := os.Open(path)
	if err != nil {
		return Definition{}, nil, fault.Errorf(fault.Invalid, "%w", err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, spec.MaxBytes+1))
	if err != nil {
		return Definition{}, nil, fault.Errorf(fault.Invalid, "%w", err)
	}
	d, notes, err := decode(text, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if errors.Is(err, datasets.ErrLimit) {
		err = fmt.Errorf("%w. An agent has a limit of 64 MB: keep a large benchmark in a file of its own", err)
	}
	if err != nil {
		return d, nil, fault.OfInput(fmt.Errorf("%s: %w", path, err))
	}
	return d, notes, nil
}

func decode(text []byte, fileName string) (Definition, []string, error) {
	if len(text) > spec.MaxBytes {
		return Definition{}, nil, datasets.ErrLimit
	}
	d, notes, err := genie.Import(text)
	d.Name = nameOf(d.Name)
	if errors.Is(err, genie.ErrNotSpace) {
		d, err = spec.Decode(text)
	}
	d.Name = cmp.Or(d.Name, nameOf(fileName))
	return d, notes, err
}

func nameOf(title string) string {
	return strings.Trim(notInName.ReplaceAllString(strings.ToLower(title), "-"), "-._")
}

// YAML returns the file that ReadFile reads back as the same definition.
func (v *Version) YAML() ([]byte, error) { return spec.Encode(v.Definition) }

// Space returns the version as a Genie serialized_space.
// That has no place for its connection, catalog, dialect or expected answers.
func (v *Version) Space() ([]byte, error) {
	return genie.Export(v.Definition)
}

// SpaceQuestionID returns the id that a benchmark question has in a Genie space, where ids are 32 hex digits.
func SpaceQuestionID(id string) string { return genie.QuestionID(id) }

// ReadSpace reads a Genie serialized_space.
// What that has no place for is taken from earlier, the agent that it replaces, if there is one.
func ReadSpace(title, serialized string, earlier *Definition) (Definition, error) {
	d, _, err := genie.Import([]byte(serialized))
	if err != nil {
		return d, fault.Errorf(fault.Invalid, "serialized_space: %w", err)
	}
	d.Name = nameOf(title)
	if earlier == nil {
		return d, nil
	}
	was := *earlier
	genie.Restore(&d, was)
	d.Name = was.Name
	d.Description = was.Description
	d.Dialect = was.Dialect
	d.Catalog = was.Catalog
	d.IgnoreCase = was.IgnoreCase
	for i, table := range d.Tables {
		at := slices.IndexFunc(was.Tables, func(t Table) bool { return strings.EqualFold(t.Name, table.Name) })
		if at >= 0 {
			d.Tables[i].Synonyms = was.Tables[at].Synonyms
		}
	}
	byID := map[string]datasets.Question{}
	for _, q := range was.Benchmark {
		byID[q.ID] = q
	}
	for i, q := range d.Benchmark {
		kept := byID[q.ID]
		if strings.TrimSpace(kept.Question) != q.Question || strings.TrimSpace(kept.ExpectedSQL) != q.ExpectedSQL {
			kept.ExpectedAnswer = "" // its sender cannot see it, and it would go on being the ground truth
		}
		kept.ID = q.ID
		kept.Question = q.Question
		kept.ExpectedSQL = q.ExpectedSQL
		kept.Note = cmp.Or(q.Note, kept.Note)
		d.Benchmark[i] = kept
	}
	return d, nil
}
