package grid

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// sharedTexts are a workbook's distinct texts, to which its cells refer by number.
// They are kept end to end, and so never take more room than their XML.
type sharedTexts struct {
	all  strings.Builder
	ends []uint32
}

func (s *sharedTexts) at(i int) (text string, ok bool) {
	if i < 0 || i >= len(s.ends) {
		return "", false
	}
	var start uint32
	if i > 0 {
		start = s.ends[i-1]
	}
	return s.all.String()[start:s.ends[i]], true
}

func (w *Workbook) readSharedTexts(part string, maxBytes int64) error {
	if limit := min(maxBytes, math.MaxUint32); w.sizeOf(part) > limit {
		return Limitf("its distinct texts unzip to more than the limit of %s: save its sheets as CSV",
			humanize.Bytes(uint64(limit)))
	}
	return w.walk(part, visitors{"sst>si": decoding(func(item richText) error {
		text := item.String()
		if len(text) > MaxCellBytes {
			return ErrLongCell
		}
		w.shared.all.WriteString(text)
		w.shared.ends = append(w.shared.ends, uint32(w.shared.all.Len()))
		return nil
	})})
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
