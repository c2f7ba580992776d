package engine

import (
	"context"
	"crypto/sha256"
	"fmt"
	"strings"
)

// DataDigest returns a value that follows from the rows of a catalog's tables. Unlike the DataVersion, it stays
// when the same data is loaded again, here or in another workspace. It reads every row, whoever asks.
func (w *Workspace) DataDigest(ctx context.Context, catalog string) (string, error) {
	session, err := w.Session(Unlimited(ctx), catalog, QuerySettings{})
	if err != nil {
		return "", err
	}
	defer session.Close()
	digest := sha256.New()
	for _, table := range session.scope.Current.Tables {
		if table.Kind != "" {
			continue
		}
		name, _ := session.scope.Locate(table)
		rows, err := session.run(ctx, "SELECT count(*), sum(hash(*COLUMNS(*)))::VARCHAR FROM "+name)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(digest, strings.ToLower(table.Schema+"."+table.Name), table.ColumnNames(), rows)
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil)), nil
}
