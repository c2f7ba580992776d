package agent

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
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
