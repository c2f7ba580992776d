package engine_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/RoaringBitmap/roaring/v2/roaring64"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/sqltext"
)

// deltaTable writes a Delta table, action by action.
type deltaTable struct {
	t   *testing.T
	dir string
}

func newDelta(t *testing.T) deltaTable { return deltaTable{t, filepath.Join(t.TempDir(), "t")} }

// data writes a Parquet file, and returns the action that adds it.
func (d deltaTable) data(name, query string, options ...string) string {
	writeParquet(d.t, d.dir, name, query, options...)
	return add(name, "")
}

func (d deltaTable) commit(version int, actions ...string) {
	writeData(d.t, d.dir, fmt.Sprintf("_delta_log/%020d.json", version), strings.Join(actions, "\n")+"\n")
}

// checkpoint writes actions as a Parquet file in the log.
func (d deltaTable) checkpoint(name string, actions ...string) {
	lines := writeData(d.t, d.t.TempDir(), "actions.json", strings.Join(actions, "\n"))
	writeParquet(d.t, d.dir, "_delta_log/"+name, "FROM read_json("+sqltext.QuoteValue(lines)+`, columns = {
		add: 'STRUCT(path TEXT, partitionValues MAP(TEXT, TEXT), stats TEXT)', sidecar: 'STRUCT(path TEXT)',
		metaData: 'STRUCT(schemaString TEXT, partitionColumns TEXT[], configuration MAP(TEXT, TEXT))',
		protocol: 'STRUCT(minReaderVersion INT, readerFeatures TEXT[])'})`)
}

// want compares the table's columns and sorted rows, or looks for a part of the error.
func (d deltaTable) want(want string) {
	d.t.Helper()
	workspace := openWorkspace(d.t, engine.Options{TimeZone: "Asia/Tokyo"})
	report, err := workspace.Load(d.t.Context(), []string{d.dir}, engine.LoadOptions{})
	if part, isError := strings.CutPrefix(want, "error: "); isError && err != nil && strings.Contains(err.Error(), part) {
		return
	}
	mustSucceed(d.t, err)
	var columns []string
	for _, column := range report.Tables[0].Columns {
		columns = append(columns, column.Name+" "+column.Type)
	}
	got := strings.Join(columns, ", ") + " " + rowsOf(d.t, workspace, engine.Query{SQL: "FROM t ORDER BY ALL"})
	if got != want {
		d.t.Errorf("got  %s\nwant %s", got, want)
	}
}

func writeParquet(t *testing.T, dir, name, query string, options ...string) {
	t.Helper()
	path := sqltext.QuoteValue(writeData(t, dir, name, ""))
	runDuckDB(t, "COPY ("+query+") TO "+path+" ("+strings.Join(append(options, "FORMAT parquet"), ", ")+")")
}

func add(path, more string) string { return fmt.Sprintf(`{"add": {"path": %q %s}}`, path, more) }

func remove(path, more string) string { return fmt.Sprintf(`{"remove": {"path": %q %s}}`, path, more) }

func protocol(features ...string) string {
	list, _ := json.Marshal(features)
	return `{"protocol": {"minReaderVersion": 3, "readerFeatures": ` + string(list) + `}}`
}

func metadata(more string, fields ...string) string {
	return fmt.Sprintf(`{"metaData": {"schemaString": %q %s}}`, structOf(fields...), more)
}

func structOf(fields ...string) string {
	return `{"type": "struct", "fields": [` + strings.Join(fields, ",") + `]}`
}

func field(name, kind string, metadata ...string) string {
	if kind[0] != '{' {
		kind = `"` + kind + `"`
	}
	return fmt.Sprintf(`{"name": %q, "type": %s, "metadata": {%s}}`, name, kind, strings.Join(metadata, ","))
}

var oneNumber = metadata("", field("n", "long"))

func TestDeltaReplaysItsLog(t *testing.T) {
	t.Parallel()
	d := newDelta(t)
	d.commit(0, protocol(), oneNumber, `{"commitInfo": {}}`)
	d.want("n BIGINT []")
	d.data("a [1]%.parquet", "SELECT 1 AS n")
	d.data("never added.parquet", "SELECT 9 AS n")
	d.commit(1, add("a%20%5B1%5D%25.parquet", ""), d.data("b.parquet", "SELECT 2::BIGINT AS n"), add("vacuumed.parquet", ""))
	d.commit(2, remove("file://"+d.dir+"/b.parquet", ""), remove("vacuumed.parquet", ""))
	d.commit(3, metadata("", field("n", "long"), field("file_index", "string")),
		d.data("c.parquet", "SELECT 'x' file_index, 3 N"))
	d.want(`n BIGINT, file_index VARCHAR [[1,null],[3,"x"]]`)
	d.commit(4, add("b.parquet", ""), add("c.parquet", ""))
	d.want(`n BIGINT, file_index VARCHAR [[1,null],[2,null],[3,"x"]]`)
}

func TestDeltaCheckpoints(t *testing.T) {
	t.Parallel()
	const at5 = "00000000000000000005.checkpoint."
	one, two := add("1.parquet", ""), add("2.parquet", "")
	sidecar := `{"sidecar": {"path": "s.parquet"}}`
	for name, write := range map[string]func(deltaTable){
		"classic": func(d deltaTable) { d.checkpoint(at5+"parquet", protocol(), oneNumber, one, two) },
		"in parts": func(d deltaTable) {
			d.checkpoint(at5+"0000000001.0000000002.parquet", one, oneNumber)
			d.checkpoint(at5+"0000000002.0000000002.parquet", two, protocol())
			d.checkpoint("00000000000000000006.checkpoint.0000000001.0000000002.parquet", protocol(), oneNumber) // unfinished
		},
		"v2 in Parquet": func(d deltaTable) {
			d.checkpoint(at5+"80a083e8-7026.parquet", protocol("v2Checkpoint"), oneNumber, sidecar)
			d.checkpoint("_sidecars/s.parquet", one, two)
		},
		"v2 in JSON": func(d deltaTable) {
			writeData(d.t, d.dir, "_delta_log/"+at5+"80a083e8-7026.json", protocol("v2Checkpoint")+oneNumber+sidecar)
			d.checkpoint("_sidecars/s.parquet", one, two)
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDelta(t)
			write(d)
			d.data("1.parquet", "SELECT 1 AS n")
			d.commit(6, remove("2.parquet", ""), d.data("3.parquet", "SELECT 3 AS n"))
			d.want("n BIGINT [[1],[3]]")
		})
	}
}

func TestDeltaPartitionsAndTypes(t *testing.T) {
	t.Parallel()
	d := newDelta(t)
	d.data("day=wrong/a.parquet", "SELECT 1.5 AS price, DATE '2024-01-02' AS seen, TIMESTAMP '2024-01-02 03:00' AS at")
	d.data("b.parquet", "SELECT 2.25 AS price, 'stored' AS code")
	d.commit(0, protocol("timestampNtz", "typeWidening"),
		metadata(`, "partitionColumns": ["day", "code"]`, field("day", "date"), field("price", "decimal(9,2)"),
			field("code", "string"), field("seen", "timestamp_ntz"), field("at", "timestamp")),
		add("day=wrong/a.parquet", `, "partitionValues": {"day": "2024-02-29", "code": "0'7"}`),
		add("b.parquet", `, "partitionValues": {"day": null, "code": ""}`))
	d.want(`day DATE, price DECIMAL(9,2), code VARCHAR, seen TIMESTAMP, at TIMESTAMP WITH TIME ZONE ` +
		`[["2024-02-29","1.50","0'7","2024-01-02T00:00:00","2024-01-02T12:00:00+09:00"],[null,"2.25",null,null,null]]`)
}

func TestDeltaColumnMapping(t *testing.T) {
	t.Parallel()
	mapped := func(name, kind string, id int) string {
		return field(name, kind, fmt.Sprintf(`"delta.columnMapping.id": %d, "delta.columnMapping.physicalName": "p%[1]d"`, id))
	}
	point := structOf(mapped("y", "long", 4), mapped("new", "string", 9))
	fields := []string{
		mapped("p2", "string", 1), // renamed to what another is stored as
		mapped("points", `{"type": "array", "elementType": `+point+`}`, 2),
		mapped("named", `{"type": "map", "keyType": "string", "valueType": `+structOf(mapped("z", "long", 6))+`}`, 5),
		mapped("dropped", "long", 8), // and added again
	}
	const rows = "SELECT 'a' AS p1, [{p3: 1, p4: 2}, NULL] AS p2, MAP {'k': {p6: 3}} AS p5, 4 AS dropped"
	const ids = `FIELD_IDS {p1: 1, p2: {__duckdb_field_id: 2, element: {p3: 3, p4: 4}},
		p5: {__duckdb_field_id: 5, value: {p6: 6}}, dropped: 7}`
	otherNames := strings.NewReplacer("p1", "q1", "p4", "q4", "p6", "q6")
	for mode, file := range map[string][]string{"name": {rows}, "id": {otherNames.Replace(rows), otherNames.Replace(ids)}} {
		d := newDelta(t)
		d.commit(0, protocol("columnMapping"), metadata(`, "configuration": {"delta.columnMapping.mode": "`+mode+`"}`, fields...),
			d.data("a.parquet", file[0], file[1:]...))
		d.want(`p2 VARCHAR, points STRUCT(y BIGINT, "new" VARCHAR)[], named MAP(VARCHAR, STRUCT(z BIGINT)), dropped BIGINT ` +
			`[["a",[{"y":2,"new":null},null],{"k":{"z":3}},null]]`)
		if mode == "id" {
			d.commit(1, d.data("b.parquet", rows))
			d.want("error: b.parquet: the table maps its columns by id, but this file has no ids")
		}
	}
}

func bitmapOf(t *testing.T, rows ...uint64) []byte {
	bitmap, err := roaring64.BitmapOf(rows...).ToBytes()
	mustSucceed(t, err)
	return append(binary.LittleEndian.AppendUint32(nil, 1681511377), bitmap...)
}

func inlineVector(t *testing.T, rows ...uint64) string {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#"
	data := bitmapOf(t, rows...)
	var text []byte
	for i := 0; i < len(data); i += 4 {
		word := binary.BigEndian.Uint32(append(data, 0, 0, 0)[i:])
		for unit := uint32(85 * 85 * 85 * 85); unit > 0; unit /= 85 {
			text = append(text, digits[word/unit%85])
		}
	}
	const vector = `, "deletionVector": {"storageType": "i", "pathOrInlineDv": %q, "sizeInBytes": %d, "cardinality": %d}`
	return fmt.Sprintf(vector, text, len(data), len(rows))
}

func TestDeltaDeletionVectors(t *testing.T) {
	t.Parallel()
	d := newDelta(t)
	d.commit(0, protocol("deletionVectors"), oneNumber,
		d.data("a.parquet", "FROM range(4) AS t(n)"), d.data("b.parquet", "FROM range(10, 13) AS t(n)"))
	d.commit(1, add("b.parquet", inlineVector(t, 0)), remove("b.parquet", ""))
	d.want("n BIGINT [[0],[1],[2],[3],[11],[12]]")

	// The name of this file, and its spelling in the log, are the protocol's example.
	const name = "ab/deletion_vector_d2c639aa-8816-431a-aaf6-d3fe2512ff61.bin"
	data := bitmapOf(t, 1, 3)
	stored := append(binary.BigEndian.AppendUint32([]byte{1}, uint32(len(data))), data...)
	stored = binary.BigEndian.AppendUint32(stored, crc32.ChecksumIEEE(data))
	vector := fmt.Sprintf(`, "deletionVector": {"storageType": "u", "pathOrInlineDv": "ab^-aqEH.-t@S}K{vb[*k^",
		"offset": 1, "sizeInBytes": %d, "cardinality": 2}`, len(data))
	d.commit(2, remove("a.parquet", ""), add("a.parquet", vector))
	d.want("error: the deletion vector of a.parquet: " + name + " is missing")
	writeData(t, d.dir, name, string(stored))
	d.want("n BIGINT [[0],[2],[11],[12]]")
	stored[len(stored)-6]--
	writeData(t, d.dir, name, string(stored))
	d.want("error: " + name + ": it is damaged")
	d.commit(3, remove("a.parquet", vector), add("b.parquet", inlineVector(t, 7)))
	d.want("error: it should have 2 rows, but DuckDB read 3")
}

func TestDeltaRefusals(t *testing.T) {
	t.Parallel()
	commit := func(actions ...string) func(deltaTable) { return func(d deltaTable) { d.commit(1, actions...) } }
	inLog := func(name, text string) func(deltaTable) {
		return func(d deltaTable) { writeData(d.t, d.dir, "_delta_log/"+name, text) }
	}
	for want, spoil := range map[string]func(deltaTable){
		"reader feature catalogManaged":        commit(protocol("deletionVectors", "catalogManaged")),
		"reader version 4":                     commit(`{"protocol": {"minReaderVersion": 4}}`),
		"column n: assay lacks the Delta type": commit(metadata("", field("n", "interval day"))),
		"holds INTEGER where the table has":    commit(metadata("", field("n", "date"))),
		"the data file gone.parquet is miss":   commit(add("gone.parquet", "")),
		"../other.parquet is outside":          commit(add("a/%2E%2E/../other.parquet", "")),
		"s3://bucket/a.parquet is outside":     commit(add("s3://bucket/a.parquet", "")),
		"01.json cannot be read":               commit(`{"remove": {"path": "a.par`),
		"01.json is missing":                   func(d deltaTable) { d.commit(2, remove("a.parquet", "")) },
		"01.json is empty":                     inLog("00000000000000000001.json", ""),
		"no whole checkpoint":                  inLog("_last_checkpoint", `{"version": 9}`),
		"_sidecars/s.parquet is missing": func(d deltaTable) {
			d.checkpoint("00000000000000000000.checkpoint.parquet", protocol(), oneNumber, `{"sidecar": {"path": "s.parquet"}}`)
		},
		"link.parquet is outside": func(d deltaTable) {
			writeParquet(d.t, d.dir, "../other.parquet", "SELECT 2 AS n")
			mustSucceed(d.t, os.Symlink("../other.parquet", filepath.Join(d.dir, "link.parquet")))
			d.commit(1, add("link.parquet", ""))
		},
	} {
		t.Run(want, func(t *testing.T) {
			d := newDelta(t)
			d.commit(0, protocol(), oneNumber, d.data("a.parquet", "SELECT 1 AS n"))
			spoil(d)
			d.want("error: " + want)
		})
	}
}

func TestDeltaKeepsComments(t *testing.T) {
	t.Parallel()
	d, dir := newDelta(t), t.TempDir()
	d.commit(0, protocol(), metadata(`, "description": "Sales"`, field("a", "long"), field("b", "long", `"comment": "In cents"`)))
	workspace, err := engine.Open(dir, engine.Options{})
	mustSucceed(t, err)
	defer workspace.Close()
	_, err = workspace.Load(t.Context(), []string{filepath.Dir(d.dir)}, engine.LoadOptions{})
	mustSucceed(t, err)
	if got := commentsIn(t, dir, "local"); got != "t: Sales; t.b: In cents" {
		t.Errorf("the comments are %s", got)
	}
}

func TestPiecesOfTablesAreNotTakenForTables(t *testing.T) {
	t.Parallel()
	d := newDelta(t)
	d.commit(0, protocol(), oneNumber, d.data("k=1/part-0.parquet", "SELECT 1 AS n"))
	deltaTable{t, filepath.Join(d.dir, "k=1")}.want("error: k=1 is inside a Delta table")
	deltaTable{t, filepath.Join(d.dir, "k=1/part-0.parquet")}.want("error: part-0.parquet is inside a Delta table")
	markers := map[string]string{"metadata/v1.metadata.json": "an Iceberg", ".hoodie/hoodie.properties": "a Hudi"}
	for marker, kind := range markers {
		writeData(t, d.dir, marker, "{}")
		d.want("n BIGINT [[1]]")
		other := newDelta(t)
		other.data("sales/data/part-0.parquet", "SELECT 1 AS n")
		writeData(t, other.dir, "sales/"+marker, "{}")
		other.want("error: sales is " + kind + " table")
	}
}
