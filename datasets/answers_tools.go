package datasets

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
)

// birdPredictions returns the fields of a file that is one object of queries by number, as BIRD's tools write, or nil.
func birdPredictions(path string, opts Options) []grid.Field {
	if extension(path) != ".json" || checkSize(path, opts) != nil {
		return nil
	}
	var fields []grid.Field
	isNamed := func(field grid.Field) bool { return strings.Trim(field.Name, "0123456789") != "" }
	err := grid.JSON(grid.TextFile{Path: path, Encoding: opts.Encoding}, nil)(func(record grid.Record) error {
		if fields != nil || slices.ContainsFunc(record.Fields, isNamed) {
			return grid.ErrEnough
		}
		fields = record.Fields
		return nil
	})
	if err != nil {
		return nil // the general reader says what is wrong
	}
	return fields
}

// answerByNumber takes the numbers for positions from 0, as BIRD does, unless they only fit as ids.
func answerByNumber(questions []Question, predictions []grid.Field) error {
	byID, byPosition := Places(questions), map[string]int{}
	for i := range questions {
		byPosition[strconv.Itoa(i)] = i
	}
	fits := func(places map[string]int) bool {
		return !slices.ContainsFunc(predictions, func(field grid.Field) bool {
			i, found := places[field.Name]
			named := databaseSuffix.FindStringSubmatch(field.Text)
			isBird := named != nil && named[1] != ""
			return !found || isBird && questions[i].Catalog != "" && !strings.EqualFold(named[2], questions[i].Catalog)
		})
	}
	places := byPosition
	if len(predictions) < len(questions) && fits(byID) || !fits(byPosition) {
		places = byID
	}
	if !fits(places) {
		return errors.New("its numbers and databases fit neither the positions of the benchmark's questions nor their ids: " +
			"check that it was made from this benchmark")
	}
	for _, field := range predictions {
		sql, _, _ := strings.Cut(field.Text, "\t----- bird -----")
		questions[places[field.Name]].ActualSQL = strings.TrimSpace(sql)
	}
	return nil
}

// answerFromFolder reads ID.sql as a question's query, and a data file such as ID.csv as its rows, as Spider 2 has them.
func answerFromFolder(questions []Question, folder string, opts Options) error {
	byID := Places(questions)
	for _, name := range filesIn(folder) {
		i, found := byID[strings.TrimSuffix(name, filepath.Ext(name))]
		path := filepath.Join(folder, name)
		switch {
		case !found:
		case extension(name) == ".sql":
			text, err := readText(path, opts)
			if err != nil {
				return err
			}
			questions[i].ActualSQL = strings.TrimSpace(text)
		case dataFile.MatchString(name):
			questions[i].ActualResult = &Rows{path: path}
		}
	}
	if !slices.ContainsFunc(questions, hasAnswer) {
		return fmt.Errorf("no file in it is named after the id of a question, as in %s.sql or %[1]s.csv", questions[0].ID)
	}
	return nil
}

// filesIn returns the sorted names in a folder, or nil if it is none.
func filesIn(folder string) (names []string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func readText(path string, opts Options) (string, error) {
	if err := checkSize(path, opts); err != nil {
		return "", err
	}
	text, err := grid.TextFile{Path: path, Encoding: opts.Encoding}.ReadAll()
	return grid.UnixLines(text), err
}
