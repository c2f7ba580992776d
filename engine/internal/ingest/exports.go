package ingest

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-eval/assay/datasets/grid"
	"github.com/assay-eval/assay/datasets/option"
	"github.com/assay-eval/assay/datasets/phrase"
)

// The checks here find parts that would double a table or leave it short. Some are right all the same, as after an append.
const acceptParts = option.Flag("accept-parts")

var (
	// jobID matches what all the parts of one export share: Databricks' transaction, a run of Glue, a query of Athena, or a UUID.
	jobID = regexp.MustCompile(`-tid-\d+|^run-.*?-part|^\d{8}_\d{6}_\d{5}_\w{5}|` + uuid)
	// partNumber splits a name into the series that it is in, its number there, and the rest.
	partNumber = regexp.MustCompile(`^(` + strings.Join([]string{
		`(?:run-.*-)?part-(?:[a-z]-)?`,      // Spark, Hadoop, Arrow, Glue
		`\d{4}_part_`,                       // a slice of Redshift
		uuid + `-`,                          // pandas
		`(?:data_|part[._]?)?(?:\d+_\d+_)?`, // BigQuery, DuckDB, Dask, Polars, a thread of Snowflake
	}, "|") + `)(?P<number>\d{1,12})(?P<rest>$|[-. ].*)`)
	// taskFile matches what tells the files of one task apart: Spark's bucket and counter, or Flink's counter.
	taskFile = regexp.MustCompile(`^(?:-\d+$|.*?((?:_\d{5})?[-.]c\d{3,}))`)
	// sparkCounter marks the parts of Spark, which writes none for a task with no rows.
	sparkCounter = regexp.MustCompile(`[-.]c\d{3,}(\.|$)`)
)

// numbered is the place of a part in its export.
type numbered struct {
	series string
	number int
	task   string // which of the task's files it is
}

func numberOf(name string) (n numbered, ok bool) {
	match := partNumber.FindStringSubmatch(name)
	if match == nil || !partName.MatchString(name) && !countedName.MatchString(name) {
		return n, false
	}
	number := match[partNumber.SubexpIndex("number")]
	if len(number) >= len("2024") && number[0] != '0' { // more likely a year or a day
		return n, false
	}
	n.series = match[1]
	n.number, _ = strconv.Atoi(number) // it has at most 12 digits
	rest := match[partNumber.SubexpIndex("rest")]
	if counter := taskFile.FindStringSubmatch(bareName(rest)); counter != nil {
		n.task = cmp.Or(counter[1], counter[0])
	}
	return n, true
}

// bareName drops the extensions of a format and of its compression.
func bareName(name string) string {
	name = grid.PlainName(name)
	if extension := filepath.Ext(name); formats[strings.ToLower(extension)] != unknown {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// checkOneExport stops at two files of one folder that are from two exports, or are one part twice.
// Between partitions that is no sign, as a table is often written one partition at a time.
func checkOneExport(parts []file) error {
	type inFolder struct {
		folder string
		what   any
	}
	firstJob, firstOf := map[string]file{}, map[inFolder]file{}
	for _, part := range parts {
		folder, name := filepath.Split(part.path)
		first, known := firstJob[folder]
		if job := jobOf(part); job != "" && !known {
			firstJob[folder] = part
		} else if job != "" && job != jobOf(first) {
			return option.Errorf("%s and %s are from two exports, and may hold the same rows: "+
				"remove the older parts, or pass %s if one export added to the other", first.path, part.path, acceptParts)
		}
		keys := []inFolder{{folder, bareName(name)}, {what: part.real}}
		if place, ok := numberOf(name); ok {
			keys = append(keys, inFolder{folder, place})
		}
		for _, key := range keys {
			if first, taken := firstOf[key]; taken {
				return twice(first, part)
			}
			firstOf[key] = part
		}
	}
	return nil
}

func jobOf(part file) string {
	if name := filepath.Base(part.path); partName.MatchString(name) {
		return jobID.FindString(name)
	}
	return ""
}

func twice(first, second file) error {
	return option.Errorf("%s and %s seem to be the same part twice, which would double its rows: remove one, or pass %s",
		first.path, second.path, acceptParts)
}

// checkNoCopies stops at two files with the same bytes. Parts that a program named differently may well be alike.
func checkNoCopies(parts []file) error {
	type kind struct {
		size            int64
		partition, name string
	}
	alike := map[kind][]file{}
	var kinds []kind
	for _, part := range parts {
		info, err := os.Stat(part.real)
		if err != nil {
			return err
		}
		k := kind{size: info.Size(), partition: strings.Join(part.partition, "/")}
		if name := filepath.Base(part.path); partName.MatchString(name) || countedName.MatchString(name) {
			k.name = name
		}
		alike[k] = append(alike[k], part)
		if len(alike[k]) == 2 && k.size > 0 {
			kinds = append(kinds, k)
		}
	}
	for _, k := range kinds {
		firstOf := map[string]file{}
		for _, part := range alike[k] {
			sum, err := checksum(part.real)
			if err != nil {
				return err
			}
			if first, taken := firstOf[sum]; taken {
				return twice(first, part)
			}
			firstOf[sum] = part
		}
	}
	return nil
}

func checksum(path string) (string, error) {
	opened, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer opened.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, opened)
	return string(hash.Sum(nil)), err
}

// gapsIn returns the numbers that the parts of one folder skip, such as "2" or "4 to 7".
func gapsIn(parts []file) (gaps []string) {
	numbers := map[string][]int{}
	for _, part := range parts {
		name := filepath.Base(part.path)
		n, ok := numberOf(name)
		if !ok {
			continue
		}
		beforeFirst := 0 // a person, and some programs, count from 1
		if strings.HasPrefix(name, n.series+"0000") {
			beforeFirst = -1
		}
		numbers[n.series] = append(numbers[n.series], n.number, beforeFirst)
	}
	for _, series := range slices.Sorted(maps.Keys(numbers)) {
		wanted := 0
		for _, number := range slices.Sorted(slices.Values(numbers[series])) {
			if number == wanted+1 {
				gaps = append(gaps, strconv.Itoa(wanted))
			} else if number > wanted {
				gaps = append(gaps, fmt.Sprint(wanted, " to ", number-1))
			}
			wanted = number + 1
		}
	}
	return gaps
}

// listed names the first few items.
func listed(items []string) string { return phrase.FirstFew(items, 3) }
