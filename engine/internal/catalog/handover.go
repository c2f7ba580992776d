package catalog

import (
	"bytes"
	"encoding/gob"
)

// fields lists all of a Change, so that a child process can do the editing while its parent holds the lock.
func (c *Change) fields() []any { return []any{&c.Scratch, &c.dir, &c.config, &c.drafts, &c.removed} }

// GobEncode lets a Change go to a child process and back.
func (c *Change) GobEncode() ([]byte, error) {
	var out bytes.Buffer
	encoder := gob.NewEncoder(&out)
	for _, field := range c.fields() {
		if err := encoder.Encode(field); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

// GobDecode undoes GobEncode.
func (c *Change) GobDecode(data []byte) error {
	decoder := gob.NewDecoder(bytes.NewReader(data))
	for _, field := range c.fields() {
		if err := decoder.Decode(field); err != nil {
			return err
		}
	}
	return nil
}

// LimitMemory sets what DuckDB may use in later edits.
func (c *Change) LimitMemory(bytes int64) { c.config.Memory = bytes }
