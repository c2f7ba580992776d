package delta

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
)

// LogFolder is the folder that makes its parent a Delta table.
const LogFolder = "_delta_log"

// segment is the files of a log that together give its latest version.
type segment struct {
	checkpoint []string // all the parts of one, or none
	commits    []string // those after it, in order
}

var (
	versionedName  = regexp.MustCompile(`^(\d{20})\.(json|crc|checkpoint\..*(?:json|parquet))$`)
	checkpointName = regexp.MustCompile(`^\d{20}\.checkpoint\.(?:parquet|\d{10}\.(\d{10})\.parquet|[^.]+\.(?:json|parquet))$`)
)

// findSegment lists the log. Every commit after the newest whole checkpoint must be there.
func findSegment(table string) (segment, error) {
	entries, err := os.ReadDir(filepath.Join(table, LogFolder))
	if err != nil {
		return segment{}, err
	}
	var s segment
	latest, checkpointed := lastCheckpoint(table), int64(-1)
	present := map[string]bool{}
	parts := map[string][]string{} // by version and number of parts
	for _, entry := range entries {
		name := entry.Name()
		versioned := versionedName.FindStringSubmatch(name)
		if versioned == nil {
			continue
		}
		version, err := strconv.ParseInt(versioned[1], 10, 64)
		if err != nil {
			return segment{}, fmt.Errorf("%s/%s: its version is too large", LogFolder, name)
		}
		latest = max(latest, version)
		present[name] = true
		switch checkpoint := checkpointName.FindStringSubmatch(name); {
		case checkpoint == nil:
		case checkpoint[1] == "":
			s.checkpoint, checkpointed = []string{name}, version
		default:
			key := versioned[1] + checkpoint[1]
			parts[key] = append(parts[key], name)
			if fmt.Sprintf("%010d", len(parts[key])) == checkpoint[1] {
				s.checkpoint, checkpointed = parts[key], version
			}
		}
	}
	if latest < 0 {
		return segment{}, errors.New(LogFolder + " has no commits: " + copyAgain)
	}
	for version := checkpointed; version < latest; version++ {
		name := fmt.Sprintf("%020d.json", version+1)
		if !present[name] {
			return segment{}, fmt.Errorf("%s/%s is missing, and no whole checkpoint stands for it: %s",
				LogFolder, name, copyAgain)
		}
		s.commits = append(s.commits, name)
	}
	return s, nil
}

// lastCheckpoint returns a version that the table is known to have reached, or -1.
// The protocol makes this file a mere hint, which may be absent or half written.
func lastCheckpoint(table string) int64 {
	hint := struct{ Version int64 }{-1}
	if path, err := locate(table, LogFolder+"/_last_checkpoint"); err == nil {
		text, _ := os.ReadFile(path)
		_ = json.Unmarshal(text, &hint)
	}
	return hint.Version
}
