package state

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/assay-eval/assay/engine"
)

// scanner is a function as a sql.Scanner.
type scanner func(stored any) error

func (s scanner) Scan(stored any) error { return s(stored) }

// Time scans Unix milliseconds into a time in UTC.
func Time(into *time.Time) sql.Scanner {
	return scanner(func(stored any) error {
		if millis, ok := stored.(int64); ok {
			*into = time.UnixMilli(millis).UTC()
		}
		return nil
	})
}

// Document is stored JSON whose Go type its table's owner does not know. It is empty for NULL.
type Document string

// Scan makes it a sql.Scanner.
func (d *Document) Scan(stored any) error {
	text, _ := stored.(string)
	*d = Document(text)
	return nil
}

// Decode reads the document into a value. An empty one leaves the value as it is.
func (d Document) Decode(into any) error {
	if d == "" {
		return nil
	}
	decoder := json.NewDecoder(strings.NewReader(string(d)))
	decoder.UseNumber() // a cell keeps all its digits
	return decoder.Decode(into)
}

// AsJSON stores a value, or scans into one, as JSON text.
type AsJSON struct{ value any }

// JSON wraps a value to store, or a pointer to scan into.
func JSON(value any) AsJSON { return AsJSON{value} }

// Scan makes it a sql.Scanner.
func (j AsJSON) Scan(stored any) error {
	text, _ := stored.(string)
	return Document(text).Decode(j.value)
}

// Value makes it a driver.Valuer.
func (j AsJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.value)
	return string(text), err
}

// Names gives the name for an id, or "" for 0. It is how one owner shows another's names without a join.
type Names func(id int64) (string, error)

// NamesBy runs a query for each id once. The result is for one goroutine and one request.
func NamesBy(ctx context.Context, w *engine.Workspace, query string) Names {
	known := map[int64]string{0: ""}
	return func(id int64) (string, error) {
		if name, ok := known[id]; ok {
			return name, nil
		}
		name, err := Value[string](ctx, w, query, id)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return "", err
		}
		known[id] = name
		return name, nil
	}
}

// Into scans an id, and stores its name.
func (n Names) Into(name *string) sql.Scanner {
	return scanner(func(stored any) (err error) {
		id, _ := stored.(int64)
		*name, err = n(id)
		return err
	})
}
