package ingest

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/assay-eval/assay/engine/fault"
)

const streamLog = "_spark_metadata"

// commits is what a writer has recorded of its parts, by their names. Most writers record nothing.
type commits struct {
	present        map[string]bool // all that is in the folder
	added, removed map[string]bool
}

var transaction = regexp.MustCompile(`-tid-(\d+)-`)

// readCommits reads the marks that Databricks leaves beside part files. An overwrite there keeps the old parts for a while.
func readCommits(folder file) (commits, error) {
	c := commits{present: map[string]bool{}, added: map[string]bool{}, removed: map[string]bool{}}
	entries, err := os.ReadDir(folder.real)
	if err != nil {
		return c, err
	}
	for _, e := range entries {
		c.present[e.Name()] = true
		if !strings.HasPrefix(e.Name(), "_committed_") || !e.Type().IsRegular() {
			continue
		}
		var commit struct{ Added, Removed []string }
		text, err := os.ReadFile(filepath.Join(folder.real, e.Name()))
		if err != nil || json.Unmarshal(text, &commit) != nil {
			return c, unreadable(folder, e.Name())
		}
		for _, name := range commit.Added {
			c.added[name] = true
		}
		for _, name := range commit.Removed {
			c.removed[name] = true
		}
	}
	return c, nil
}

func unreadable(folder file, name string) error {
	return fault.Errorf(fault.Invalid, "%s cannot be read: copy the folder again", filepath.Join(folder.path, name))
}

// isVoid reports whether a part was replaced, or never committed.
func (c commits) isVoid(name string) bool {
	id := transaction.FindStringSubmatch(name)
	return c.removed[name] || id != nil && c.present["_started_"+id[1]] && !c.present["_committed_"+id[1]]
}

// missing returns the parts that were committed, or whose checksum Hadoop left, and that are not there.
func (c commits) missing() (names []string) {
	for name := range c.added {
		if !c.present[name] && !c.removed[name] {
			names = append(names, name)
		}
	}
	for checksum := range c.present {
		name := strings.TrimSuffix(strings.TrimPrefix(checksum, "."), ".crc")
		if checksum == "."+name+".crc" && partName.MatchString(name) && !c.present[name] && !c.removed[name] && !c.added[name] {
			names = append(names, name)
		}
	}
	return names
}

var batchName = regexp.MustCompile(`^\d+(\.compact)?$`)

// readStreamLog returns the names of the parts that a Spark stream has committed. A failed batch leaves others behind.
func readStreamLog(log file) (map[string]bool, error) {
	batches, err := os.ReadDir(log.real)
	if err != nil {
		return nil, unreadable(log, "")
	}
	committed := map[string]bool{}
	for _, batch := range batches {
		if batchName.MatchString(batch.Name()) && readBatch(filepath.Join(log.real, batch.Name()), committed) != nil {
			return nil, unreadable(log, batch.Name())
		}
	}
	return committed, nil
}

// readBatch reads a line with the version, and then an object for each part.
func readBatch(name string, committed map[string]bool) error {
	batch, err := os.Open(name)
	if err != nil {
		return err
	}
	defer batch.Close()
	var version [2]byte
	if _, err := io.ReadFull(batch, version[:]); err != nil || string(version[:]) != "v1" {
		return errors.ErrUnsupported
	}
	for decoder := json.NewDecoder(batch); decoder.More(); {
		var part struct{ Path string }
		if err := decoder.Decode(&part); err != nil {
			return err
		}
		committed[unescape(path.Base(part.Path))] = true
	}
	return nil
}
