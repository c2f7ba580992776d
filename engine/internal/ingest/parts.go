package ingest

import (
	"fmt"
	"maps"
	"math"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay-eval/assay/datasets/option"
	"github.com/assay-eval/assay/engine/fault"
)

func (f file) canBePart() bool { return f.format.isText() || f.format == parquetFile }

// partFolder gathers the files of one table.
type partFolder struct {
	file
	skipped []Skipped
	sure    bool  // some file is named as a part
	doubt   error // why the files may be several tables

	streamed map[string]bool // the parts that a stream's log lists, if there is one
	missing  []string        // parts that the writer has recorded, and that are not there
}

// addParts adds the part files and partitions of a folder as one table, and returns the entries that are no part of that.
func (f *finder) addParts(folder file, entries []entry) (others []entry, err error) {
	table := &partFolder{file: folder}
	table.written = true
	finished := slices.ContainsFunc(entries, func(e entry) bool { return e.name == "_SUCCESS" })
	fewestAlike := math.MaxInt // 2023.csv and 2024.csv are two tables, unless a program wrote them
	if finished {
		fewestAlike = 2
	}
	if i := slices.IndexFunc(entries, func(e entry) bool { return e.name == streamLog }); i >= 0 {
		if table.streamed, err = readStreamLog(entries[i].file); err != nil {
			return nil, err
		}
	}
	parts, rest := partsAmong(entries, fewestAlike)
	if err := table.addFiles(folder, parts, nil, nil); err != nil {
		return nil, err
	}
	for _, e := range rest {
		switch {
		case e.isPartition():
			err = table.addPartition(e, nil, nil)
		case !e.isMarker() || e.format != unknown && !finished:
			others = append(others, e)
		}
		if err != nil {
			return nil, err
		}
	}
	switch {
	case !slices.ContainsFunc(table.parts, file.canBePart):
		return entries, nil
	case table.doubt != nil && !table.sure:
		return entries, nil
	case table.doubt != nil:
		return nil, fault.Errorf(fault.Invalid, "%w", table.doubt)
	}
	err = table.settleFormat()
	if err == nil && !f.AcceptParts {
		err = table.checkWhole(entries, finished)
	}
	if err != nil {
		return nil, fault.Errorf(fault.Invalid, "%w", err)
	}
	f.files = append(f.files, table.file)
	f.Skipped = append(f.Skipped, table.skipped...)
	return others, nil
}

// addPartition adds a key=value folder, below those that have the given keys and values.
func (p *partFolder) addPartition(folder entry, keys, values []string) error {
	key, value, _ := strings.Cut(folder.name, "=")
	if value == "__HIVE_DEFAULT_PARTITION__" {
		value = ""
	}
	keys = append(slices.Clone(keys), unescape(key))
	values = append(slices.Clone(values), unescape(value))
	if tableKind(folder.real) != "" || slices.Contains(keys[:len(keys)-1], unescape(key)) { // the second stops a loop of links
		p.doubt = fmt.Errorf("%s cannot be a partition of %s: load it by itself", folder.path, p.path)
		return nil
	}
	entries, err := list(folder.file)
	if err != nil {
		return err
	}
	parts, rest := partsAmong(entries, 1)
	for _, e := range rest {
		switch {
		case e.isMarker():
		case e.isPartition():
			if err := p.addPartition(e, keys, values); err != nil {
				return err
			}
		case e.isFolder || e.format != unknown:
			p.doubt = fmt.Errorf("%s lies among the parts of %s, but is not named like them: rename or move it", e.path, p.path)
		default:
			p.skipped = append(p.skipped, Skipped{Source: e.path, Reason: unknownFormat})
		}
	}
	return p.addFiles(folder.file, parts, keys, values)
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text // a bare %
}

func (p *partFolder) addFiles(folder file, parts []entry, keys, values []string) error {
	if len(parts) == 0 && keys == nil {
		return nil // it may be any folder
	}
	recorded, err := readCommits(folder)
	p.missing = append(p.missing, recorded.missing()...)
	for _, e := range parts {
		if recorded.isVoid(e.name) || p.streamed != nil && !p.streamed[e.name] {
			p.skipped = append(p.skipped, Skipped{Source: e.path, Reason: "its writer replaced it, or never committed it"})
			continue
		}
		if len(p.parts) == 0 {
			p.keys = keys
		} else if !slices.Equal(p.keys, keys) {
			p.doubt = fmt.Errorf("%s is not partitioned as %s is: move one of them", e.path, p.parts[0].path)
		}
		p.sure = p.sure || partName.MatchString(e.name) || countedFromZero.MatchString(e.name)
		e.partition = values
		p.parts = append(p.parts, e.file)
	}
	return err
}

// checkWhole stops at parts that would double the table or leave it short.
func (p *partFolder) checkWhole(entries []entry, finished bool) error {
	const again = "copy the folder again, or pass %s to load those that are there"
	absent := maps.Clone(p.streamed)
	for _, part := range p.parts {
		delete(absent, filepath.Base(part.path))
	}
	has := func(start string) bool {
		return slices.ContainsFunc(entries, func(e entry) bool { return strings.HasPrefix(e.name, start) })
	}
	missing := slices.AppendSeq(p.missing, maps.Keys(absent))
	slices.Sort(missing)
	switch {
	case len(missing) > 0:
		return option.Errorf("%s lacks parts that were written (%s): "+again, p.path, listed(missing), acceptParts)
	case p.streamed != nil: // the log has settled it, and each part has an id of its own
		return nil
	case has("_temporary") && !finished:
		return option.Errorf("%s has a _temporary and no _SUCCESS, so its writer has not finished: "+again, p.path, acceptParts)
	}
	if err := checkOneExport(p.parts); err != nil {
		return err
	}
	gaps := gapsIn(p.parts)
	switch {
	case gaps == nil || p.keys != nil: // writers number their parts across partitions
	case (finished || has("_committed_")) && sparkCounter.MatchString(filepath.Base(p.parts[0].path)):
		const note = "There is no part %s. Spark writes none for a task with no rows; if the source has one, copy it too."
		p.notes = append(p.notes, fmt.Sprintf(note, listed(gaps)))
	default:
		return option.Errorf("%s has no part %s, so rows may be missing: "+again, p.path, listed(gaps), acceptParts)
	}
	return nil
}

// settleFormat refuses a part that cannot be read with the others, as the table would lack its rows.
func (p *partFolder) settleFormat() error {
	first := p.parts[slices.IndexFunc(p.parts, file.canBePart)]
	p.format = first.format
	for _, part := range p.parts {
		if part.format != p.format {
			return fmt.Errorf("%s is not of the same format as %s, so they cannot be one table: move one of them",
				part.path, first.path)
		}
	}
	return nil
}
