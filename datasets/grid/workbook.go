package grid

import (
	"archive/zip"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/dustin/go-humanize"
)

// Workbook is an open Excel file. Its XML is read here because excelize's
// streaming reader does not tell the number 7 from the text "7" or from a date.
type Workbook struct {
	Sheets []Sheet

	archive  *Zip
	shared   sharedTexts
	formats  []numberFormat // by style index
	date1904 bool
	display  display
	merged   map[Sheet][]merge
	listed   int // sheets, styles and merged cells so far
}

// Sheet is a worksheet.
type Sheet struct {
	Name   string
	Hidden bool
	part   string
}

// WorkbookLimits are sizes once a workbook is unzipped.
type WorkbookLimits struct {
	Whole int64
	Texts int64 // the list of its distinct texts, which is held in memory
}

// OpenWorkbook opens a file that is within the limits.
func OpenWorkbook(file string, limits WorkbookLimits) (*Workbook, error) {
	archive, err := OpenZip(file)
	if errors.Is(err, zip.ErrFormat) {
		return nil, errors.New("not an .xlsx workbook: it may be cut short, protected by a password or in another format; " +
			"open it and save it as .xlsx")
	}
	if err != nil {
		return nil, err
	}
	w := &Workbook{archive: archive, merged: map[Sheet][]merge{}}
	if err := w.readIndex(limits); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Close releases the file.
func (w *Workbook) Close() error { return w.archive.Close() }

func (w *Workbook) readIndex(limits WorkbookLimits) error {
	// archive/zip refuses a part that is larger than it declares.
	left := uint64(limits.Whole)
	for _, part := range w.archive.File {
		if part.UncompressedSize64 > left {
			return Limitf("the workbook unzips to more than the limit of %s: save its sheets as CSV",
				humanize.Bytes(uint64(limits.Whole)))
		}
		left -= part.UncompressedSize64
	}
	parts, err := w.readLinks()
	if err != nil {
		return err
	}
	if err := w.readSheets(parts.worksheets); err != nil {
		return err
	}
	if parts.styles != "" {
		if err := w.readStyles(parts.styles); err != nil {
			return err
		}
	}
	if _, err := fs.Stat(w.archive, parts.texts); err != nil {
		return nil //nolint:nilerr // a workbook with no text may lack the part
	}
	return w.readSharedTexts(parts.texts, limits.Texts)
}

// linkedParts are the paths of what a workbook is made of.
type linkedParts struct {
	worksheets    map[string]string // by link id
	styles, texts string
}

func (w *Workbook) readLinks() (linkedParts, error) {
	parts := linkedParts{worksheets: map[string]string{}}
	type link struct {
		ID     string `xml:"Id,attr"`
		Type   string `xml:"Type,attr"`
		Target string `xml:"Target,attr"`
	}
	err := w.readLists("xl/_rels/workbook.xml.rels", visitors{"Relationships>Relationship": decoding(func(link link) error {
		part, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		switch path.Base(link.Type) {
		case "worksheet":
			parts.worksheets[link.ID] = part
		case "styles":
			parts.styles = part
		case "sharedStrings":
			parts.texts = part
		}
		return w.countListed()
	})})
	return parts, err
}

func (w *Workbook) readSheets(worksheets map[string]string) error {
	type properties struct {
		Date1904 bool `xml:"date1904,attr"`
	}
	readProperties := decoding(func(p properties) error {
		w.date1904 = p.Date1904
		return nil
	})
	type listing struct {
		Name  string `xml:"name,attr"`
		State string `xml:"state,attr"`
		Link  string `xml:"id,attr"`
	}
	taken := map[string]bool{} // else a small file could give one large sheet any number of times
	readSheet := decoding(func(sheet listing) error {
		if part, ok := worksheets[sheet.Link]; ok && !taken[part] {
			taken[part] = true
			w.Sheets = append(w.Sheets, Sheet{sheet.Name, strings.HasSuffix(strings.ToLower(sheet.State), "hidden"), part})
		}
		return nil
	})
	return w.readLists("xl/workbook.xml", visitors{"workbook>workbookPr": readProperties, "sheets>sheet": readSheet})
}

// readLists walks a part whose items are kept, and which therefore may be no larger than a row.
func (w *Workbook) readLists(part string, visit visitors) error {
	if w.sizeOf(part) > MaxRowBytes {
		return Limitf("its part %s unzips to more than the limit of %s: save its sheets as CSV",
			Excerpt(part), humanize.IBytes(MaxRowBytes))
	}
	return w.walk(part, visit)
}

// sizeOf is 0 for a part that is missing, which reading it reports.
func (w *Workbook) sizeOf(part string) int64 {
	info, err := fs.Stat(w.archive, part)
	if err != nil {
		return 0
	}
	return info.Size()
}

// countListed is called for each item that the workbook keeps.
func (w *Workbook) countListed() error {
	w.listed++
	if w.listed > maxListed {
		return Limitf("more than the limit of %s sheets, styles and merged cells: save its sheets as CSV",
			humanize.Comma(maxListed))
	}
	return nil
}
