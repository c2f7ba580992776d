package delta

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path"
	"strings"

	"github.com/RoaringBitmap/roaring/v2/roaring64"
)

// deletionVector says where to find the numbers of a data file's deleted rows. It is zero if none are deleted.
type deletionVector struct {
	StorageType         string
	PathOrInlineDv      string
	Offset, SizeInBytes int64
	Cardinality         uint64
}

func (v deletionVector) id() string {
	return fmt.Sprint(v.StorageType, v.PathOrInlineDv, "@", v.Offset)
}

var errDamaged = errors.New("it is damaged: " + copyAgain)

// rows returns the deleted ones among a file's rows, which are numbered from 0.
func (v deletionVector) rows(table string, fileRows int64) (*roaring64.Bitmap, error) {
	data, err := v.data(table)
	if err != nil {
		return nil, err
	}
	const magic = 1681511377
	if len(data) < 12 || binary.LittleEndian.Uint32(data) != magic {
		return nil, errors.New("it is in a format that assay lacks: " + exportInstead)
	}
	if buckets := binary.LittleEndian.Uint64(data[4:]); buckets > uint64(len(data)) { // the library would allocate them all
		return nil, errDamaged
	}
	rows := roaring64.New()
	if _, err := rows.ReadFrom(bytes.NewReader(data[4:])); err != nil {
		return nil, errDamaged
	}
	if rows.GetCardinality() != v.Cardinality || v.Cardinality > uint64(fileRows) {
		return nil, errDamaged
	}
	return rows, nil
}

func (v deletionVector) data(table string) ([]byte, error) {
	const uuidLength = 20 // in Z85
	text := v.PathOrInlineDv
	switch v.StorageType {
	case "i":
		data := decodeZ85(text)
		if v.SizeInBytes < 0 || v.SizeInBytes > int64(len(data)) {
			return nil, errDamaged
		}
		return data[:v.SizeInBytes], nil
	case "u":
		folder := text[:max(0, len(text)-uuidLength)]
		id := decodeZ85(text[len(folder):])
		if len(id) != 16 {
			return nil, errDamaged
		}
		name := fmt.Sprintf("deletion_vector_%x-%x-%x-%x-%x.bin", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
		return v.readFrom(table, path.Join(folder, name))
	case "p":
		return v.readFrom(table, decodePath(table, text))
	}
	return nil, fmt.Errorf("assay lacks its storage type %q: %s", v.StorageType, exportInstead)
}

// readFrom reads from a file that has, at the offset, the vector's size, its data and their checksum.
func (v deletionVector) readFrom(table, name string) ([]byte, error) {
	found, err := locate(table, name)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(found)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	stored, err := io.ReadAll(io.NewSectionReader(file, v.Offset, 4+v.SizeInBytes+4))
	if err != nil {
		return nil, err
	}
	if len(stored) >= 8 {
		size, data, checksum := stored[:4], stored[4:len(stored)-4], stored[len(stored)-4:]
		if int(binary.BigEndian.Uint32(size)) == len(data) && binary.BigEndian.Uint32(checksum) == crc32.ChecksumIEEE(data) {
			return data, nil
		}
	}
	return nil, fmt.Errorf("%s: %w", name, errDamaged)
}

// decodeZ85 reads four bytes from each five characters. It returns nil for other text.
func decodeZ85(text string) []byte {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#"
	var data []byte
	var word uint32
	for i := range len(text) {
		digit := strings.IndexByte(digits, text[i])
		if digit < 0 {
			return nil
		}
		word = word*85 + uint32(digit)
		if i%5 == 4 {
			data = binary.BigEndian.AppendUint32(data, word)
			word = 0
		}
	}
	return data
}
