package catalog

import (
	"bytes"
	"encoding/gob"
)

// A Change travels by gob, so that a child process can do the editing while its parent holds the lock.

func (c *Change) fields() []any { return []any{&c.Scratch, &c.dir, &c.config, &c.drafts, &c.removed} }
func (d *draft) fields() []any  { return []any{&d.path, &d.oldBytes} }

// GobEncode and GobDecode include the fields that are not exported.
func (c *Change) GobEncode() ([]byte, error)  { return encode(c.fields()) }
func (c *Change) GobDecode(data []byte) error { return decode(data, c.fields()) }
func (d *draft) GobEncode() ([]byte, error)   { return encode(d.fields()) }
func (d *draft) GobDecode(data []byte) error  { return decode(data, d.fields()) }

func encode(fields []any) ([]byte, error) {
	var out bytes.Buffer
	encoder := gob.NewEncoder(&out)
	for _, field := range fields {
		if err := encoder.Encode(field); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

func decode(data []byte, fields []any) error {
	decoder := gob.NewDecoder(bytes.NewReader(data))
	for _, field := range fields {
		if err := decoder.Decode(field); err != nil {
			return err
		}
	}
	return nil
}

// LimitMemory sets what DuckDB may use in later edits.
func (c *Change) LimitMemory(bytes int64) { c.config.Memory = bytes }
