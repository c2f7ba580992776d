package catalog

import (
	"os"

	"github.com/assay-eval/assay/engine/fault"
)

// Remove has Update delete a catalog.
func (c *Change) Remove(name string) error {
	path, err := pathOf(c.dir, name)
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err != nil {
		return fault.Errorf(fault.NotFound, "there is no catalog %s: assay tables lists them", name)
	}
	delete(c.drafts, path)
	c.removed = append(c.removed, path)
	return nil
}
