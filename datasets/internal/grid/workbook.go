package grid

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// Workbook is an open Excel file. Its XML is read here because excelize's
// streaming reader does not tell the number 7 from the text "7" or from a date.
type Workbook struct {
	Sheets []Sheet

	archive  *zip.ReadCloser
	shared   []string
	formats  []numberFormat // by style index
	date1904 bool
	display  display
	merged   map[Sheet][]merge
}

// Sheet is a worksheet.
type Sheet struct {
	Name   string
	Hidden bool
	part   string
}

// OpenWorkbook opens a file that unzips to at most maxBytes.
func OpenWorkbook(file string, maxBytes int64) (*Workbook, error) {
	archive, err := zip.OpenReader(file)
	if errors.Is(err, zip.ErrFormat) {
		return nil, errors.New("not an .xlsx workbook: it may be cut short, protected by a password or in another format; " +
			"open it and save it as .xlsx")
	}
	if err != nil {
		return nil, err
	}
	w := &Workbook{archive: archive, merged: map[Sheet][]merge{}}
	if err := w.readIndex(maxBytes); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Close releases the file.
func (w *Workbook) Close() error { return w.archive.Close() }

func (w *Workbook) readIndex(maxBytes int64) error {
	// archive/zip refuses a part that is larger than it declares.
	left := uint64(maxBytes)
	for _, part := range w.archive.File {
		if part.UncompressedSize64 > left {
			return Limitf("the workbook unzips to more than the limit of %s", humanize.Bytes(uint64(maxBytes)))
		}
		left -= part.UncompressedSize64
	}
	var book struct {
		Properties struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			Link  string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	if err := w.decode("xl/workbook.xml", &book); err != nil {
		return err
	}
	w.date1904 = book.Properties.Date1904
	worksheets, err := w.followLinks()
	for _, sheet := range book.Sheets {
		if part, ok := worksheets[sheet.Link]; ok {
			w.Sheets = append(w.Sheets, Sheet{sheet.Name, strings.HasSuffix(strings.ToLower(sheet.State), "hidden"), part})
		}
	}
	return err
}

// followLinks reads the styles and shared strings, and returns the worksheets' parts by link id.
func (w *Workbook) followLinks() (map[string]string, error) {
	var index struct {
		Links []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	err := w.decode("xl/_rels/workbook.xml.rels", &index)
	worksheets := map[string]string{}
	for _, link := range index.Links {
		part, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		switch path.Base(link.Type) {
		case "worksheet":
			worksheets[link.ID] = part
		case "styles":
			err = errors.Join(err, w.readStyles(part))
		case "sharedStrings":
			if failed := w.readSharedStrings(part); !errors.Is(failed, fs.ErrNotExist) {
				err = errors.Join(err, failed)
			}
		}
	}
	return worksheets, err
}

func (w *Workbook) decode(part string, into any) error {
	r, err := w.archive.Open(part)
	if err != nil {
		return damaged(err)
	}
	defer r.Close()
	return damaged(xml.NewDecoder(r).Decode(into))
}

// each calls visit at every element of the name, until it returns false.
func (w *Workbook) each(part, name string, visit func(*xml.Decoder, *xml.StartElement) (bool, error)) error {
	r, err := w.archive.Open(part)
	if err != nil {
		return damaged(err)
	}
	defer r.Close()
	decoder := xml.NewDecoder(r)
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return damaged(err)
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == name {
			if more, err := visit(decoder, &start); !more || err != nil {
				return err
			}
		}
	}
}

func damaged(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the workbook is damaged; open it and save it again as .xlsx: %w", err)
}

func (w *Workbook) readSharedStrings(part string) error {
	return w.each(part, "si", func(decoder *xml.Decoder, start *xml.StartElement) (bool, error) {
		var item richText
		err := decoder.DecodeElement(&item, start)
		w.shared = append(w.shared, item.String())
		return true, damaged(err)
	})
}

type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func (t richText) String() string {
	text := t.Plain + strings.Join(t.Runs, "")
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedCharacter.ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseInt(escape[2:6], 16, 32)
		return string(rune(code))
	})
}
