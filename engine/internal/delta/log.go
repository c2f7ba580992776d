package delta

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	"github.com/assay-eval/assay/engine/internal/duck"
	"github.com/assay-eval/assay/engine/sqltext"
)

// action is a line of the log. Those that do not change the table's rows or columns have no field here.
type action struct {
	Add, Remove, Sidecar *fileAction
	MetaData             *metadata
	Protocol             *protocol
}

type fileAction struct {
	Path            string
	PartitionValues map[string]string // NULL is the empty string
	DeletionVector  deletionVector
}

type metadata struct {
	Description      string
	Format           struct{ Provider string }
	SchemaString     string
	PartitionColumns []string
	Configuration    map[string]string
}

// snapshot is a table as its log leaves it.
type snapshot struct {
	folder   string
	protocol *protocol
	metadata *metadata
	files    map[string]*fileAction // by decoded path
}

// replay applies the newest checkpoint, and then each later commit.
func replay(ctx context.Context, db *duck.DB, folder string) (*snapshot, error) {
	segment, err := findSegment(folder)
	if err != nil {
		return nil, err
	}
	s := &snapshot{folder: folder, files: map[string]*fileAction{}}
	for _, name := range segment.checkpoint {
		if err := s.applyCheckpoint(ctx, db, name); err != nil {
			return nil, err
		}
	}
	for _, name := range segment.commits {
		if _, err := s.applyFile(ctx, db, name); err != nil {
			return nil, err
		}
	}
	if s.protocol == nil || s.metadata == nil {
		return nil, errors.New("the log lacks the table's protocol or its metaData: " + copyAgain)
	}
	return s, nil
}

// applyCheckpoint also reads the sidecars, in which a V2 checkpoint may keep its list of files.
func (s *snapshot) applyCheckpoint(ctx context.Context, db *duck.DB, name string) error {
	actions, err := s.applyFile(ctx, db, name)
	if err != nil {
		return err
	}
	for _, a := range actions {
		if a.Sidecar == nil {
			continue
		}
		// Its path may be a full URI, but by the protocol the file is in this folder.
		name := "_sidecars/" + path.Base(decodePath(s.folder, a.Sidecar.Path))
		if _, err := s.applyFile(ctx, db, name); err != nil {
			return err
		}
	}
	return nil
}

// apply takes actions in any order: a remove is of a file with one deletion vector, and spares it with another.
func (s *snapshot) apply(actions []action) {
	for _, a := range actions {
		if a.Remove != nil {
			name := decodePath(s.folder, a.Remove.Path)
			if live := s.files[name]; live != nil && live.DeletionVector.id() == a.Remove.DeletionVector.id() {
				delete(s.files, name)
			}
		}
	}
	for _, a := range actions {
		if a.Add != nil {
			s.files[decodePath(s.folder, a.Add.Path)] = a.Add
		}
		s.metadata = cmp.Or(a.MetaData, s.metadata)
		s.protocol = cmp.Or(a.Protocol, s.protocol)
	}
}

// applyFile applies the actions in a file of the log, and returns them.
func (s *snapshot) applyFile(ctx context.Context, db *duck.DB, name string) ([]action, error) {
	name = LogFolder + "/" + name
	found, err := locate(s.folder, name)
	if err != nil {
		return nil, err
	}
	var actions []action
	if strings.HasSuffix(name, ".json") {
		actions, err = readJSON(found)
	} else {
		actions, err = readParquet(ctx, db, found)
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", name, err)
	}
	s.apply(actions)
	return actions, ctx.Err()
}

func readJSON(path string) ([]action, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var actions []action
	for decoder := json.NewDecoder(file); ; {
		var a action
		if err := decoder.Decode(&a); errors.Is(err, io.EOF) {
			return actions, nil
		} else if err != nil {
			return nil, err
		}
		actions = append(actions, a)
	}
}

// checkpointSQL spells rows as the lines of a commit. It leaves out each file's statistics, which are most of a checkpoint,
// and the removes, which there only record what VACUUM may delete. The UNION supplies the columns that a file lacks.
const checkpointSQL = `
	SELECT to_json({
		add: add::STRUCT(path VARCHAR, partitionValues MAP(VARCHAR, VARCHAR), deletionVector
			STRUCT(storageType VARCHAR, pathOrInlineDv VARCHAR, "offset" BIGINT, sizeInBytes BIGINT, cardinality BIGINT)),
		sidecar: sidecar, metaData: metaData, protocol: protocol
	})::VARCHAR FROM (
		FROM read_parquet(%s, hive_partitioning = false)
		UNION ALL BY NAME SELECT NULL AS add, NULL AS sidecar, NULL AS metaData, NULL AS protocol
	)`

func readParquet(ctx context.Context, db *duck.DB, path string) ([]action, error) {
	if strings.Contains(path, `\`) {
		return nil, duck.ErrBackslash
	}
	rows, err := db.Query(ctx, fmt.Sprintf(checkpointSQL, sqltext.QuotePath(path)))
	actions := make([]action, len(rows))
	for i, row := range rows {
		if err := json.Unmarshal([]byte(row[0].Text), &actions[i]); err != nil {
			return nil, err
		}
	}
	return actions, err
}
