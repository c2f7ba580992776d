package duck

import (
	"fmt"
	"math/big"
	"unsafe"

	"github.com/duckdb/duckdb-go/v2/mapping"

	"github.com/assay-eval/assay/engine/result"
)

// reader gives the text of one value in a vector's data.
type reader func(data unsafe.Pointer, row int) string

// readers has the types that Query may select.
var readers = map[mapping.Type]reader{
	mapping.TypeVarchar:   readText,
	mapping.TypeBoolean:   readAs[bool],
	mapping.TypeTinyInt:   readAs[int8],
	mapping.TypeSmallInt:  readAs[int16],
	mapping.TypeInteger:   readAs[int32],
	mapping.TypeBigInt:    readAs[int64],
	mapping.TypeHugeInt:   readWide[int64],
	mapping.TypeUTinyInt:  readAs[uint8],
	mapping.TypeUSmallInt: readAs[uint16],
	mapping.TypeUInteger:  readAs[uint32],
	mapping.TypeUBigInt:   readAs[uint64],
	mapping.TypeUHugeInt:  readWide[uint64],
	mapping.TypeFloat:     readAs[float32],
	mapping.TypeDouble:    readAs[float64],
}

func at[T any](data unsafe.Pointer, row int) *T { return &unsafe.Slice((*T)(data), row+1)[row] }

func readAs[T any](data unsafe.Pointer, row int) string { return fmt.Sprint(*at[T](data, row)) }

func readText(data unsafe.Pointer, row int) string {
	return mapping.StringTData(at[mapping.StringT](data, row))
}

// readWide reads an integer of 128 bits, whose upper half has the sign.
func readWide[Upper int64 | uint64](data unsafe.Pointer, row int) string {
	halves := at[struct {
		lower uint64
		upper Upper
	}](data, row)
	n, _ := new(big.Int).SetString(fmt.Sprint(halves.upper), 10)
	n.Lsh(n, 64)
	return n.Add(n, new(big.Int).SetUint64(halves.lower)).String()
}

func rowsOf(out *mapping.Result) ([][]result.Cell, error) {
	var rows [][]result.Cell
	for i := range mapping.ResultChunkCount(*out) { //nolint:staticcheck // it serves, as the result is whole and not a stream
		chunk := mapping.ResultGetChunk(*out, i)
		more, err := rowsInChunk(out, chunk)
		mapping.DestroyDataChunk(&chunk)
		if err != nil {
			return nil, err
		}
		rows = append(rows, more...)
	}
	return rows, nil
}

func rowsInChunk(out *mapping.Result, chunk mapping.DataChunk) ([][]result.Cell, error) {
	width := mapping.ColumnCount(out)
	rows := make([][]result.Cell, mapping.DataChunkGetSize(chunk))
	for r := range rows {
		rows[r] = make([]result.Cell, width)
	}
	for column := range width {
		read := readers[mapping.ColumnType(out, column)]
		vector := mapping.DataChunkGetVector(chunk, column)
		data := mapping.VectorGetData(vector)
		validity := mapping.VectorGetValidity(vector) // nil if no value is NULL
		for r, row := range rows {
			switch {
			case validity != nil && !mapping.ValidityMaskValueIsValid(validity, mapping.IdxT(r)):
				row[column].Null = true
			case read == nil:
				return nil, fmt.Errorf("column %d is not text, an integer, a double or a boolean: cast it to VARCHAR", column+1)
			default:
				row[column].Text = read(data, r)
			}
		}
	}
	return rows, nil
}
