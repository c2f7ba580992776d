package api

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humafiber"
	"github.com/gofiber/fiber/v2"

	"github.com/assay-eval/assay/engine/export"
)

const notesHeader = "Assay-Notes"

var contentTypes = map[string]string{
	"csv":  "text/csv; charset=utf-8",
	"xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
	"html": "text/html; charset=utf-8",
	"md":   "text/markdown; charset=utf-8",
	"json": "application/json",
	"yaml": "application/yaml",
}

// FileFormat is the form of a download.
type FileFormat struct {
	Format string `query:"format" enum:"csv,xlsx" default:"csv"`
	Raw    bool   `query:"raw" doc:"CSV for programs: no byte order mark and no formula guard"`
}

// download finishes the file before it sends the first byte, because a status cannot be taken back.
func (s *server) download(
	name string, as FileFormat, write func(export.Target) (*export.Report, error),
) (*huma.StreamResponse, error) {
	folder, err := os.MkdirTemp(s.workspace.TempDir(), "download")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder) // the open file outlives its name
	name += "." + as.Format
	report, err := write(export.Target{Path: filepath.Join(folder, name), Raw: as.Raw})
	if err != nil {
		return nil, err
	}
	file, err := os.Open(report.Path)
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		c := humafiber.UnwrapV2(ctx)
		c.Attachment(name)
		c.Set(fiber.HeaderContentType, contentTypes[as.Format])
		if report.Notes != nil {
			c.Set(notesHeader, strings.Join(report.Notes, " "))
		}
		c.Response().SetBodyStream(file, int(report.Bytes)) // closes the file
	}}, nil
}

func asDownload(operation *huma.Operation) { describeDownload(operation, "csv", "xlsx") }

func asRunDownload(operation *huma.Operation) {
	describeDownload(operation, "csv", "xlsx", "html", "md", "json")
}

func describeDownload(operation *huma.Operation, formats ...string) {
	whileClientWaits(operation)
	notes := &huma.Param{Description: "What had to be cut or changed", Schema: &huma.Schema{Type: huma.TypeString}}
	reply := &huma.Response{
		Description: "The file",
		Headers:     map[string]*huma.Param{notesHeader: notes},
		Content:     map[string]*huma.MediaType{},
	}
	for _, format := range formats {
		schema := &huma.Schema{Type: huma.TypeString, Format: "binary"}
		switch format {
		case "json":
			schema = &huma.Schema{Type: huma.TypeObject}
		case "yaml":
			schema = &huma.Schema{Type: huma.TypeArray, Items: &huma.Schema{Type: huma.TypeObject}}
		}
		reply.Content[contentTypes[format]] = &huma.MediaType{Schema: schema}
	}
	operation.Responses = map[string]*huma.Response{"200": reply}
}
