package api

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/dustin/go-humanize"

	"github.com/assay-eval/assay/datasets/tables"
	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

// SentFile is a request whose body is a file.
type SentFile struct {
	Filename string `query:"filename" required:"true" minLength:"1" maxLength:"200" doc:"Its ending says the format"`
	Encoding string `query:"encoding" doc:"Of a text file, such as windows-1252; by default UTF-8"`

	request web.Request
}

// Resolve keeps the body for the handler to stream.
func (f *SentFile) Resolve(ctx huma.Context) []error {
	f.request = ctx.(web.Request) // authorize has made it one
	return nil
}

func takesFile(operation *huma.Operation) {
	operation.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		web.FileType: {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
	}}
}

// Few files are read at once, as each takes memory. The others wait on disk.
var (
	fileTurns   = make(chan struct{}, 2)
	resultTurns = make(chan struct{}, 1) // a result needs a child process with a DuckDB, as a load does
)

// inTurn returns a read that first waits for its turn.
func inTurn(turns chan struct{}, read func(path string) error) func(path string) error {
	return func(path string) error {
		turns <- struct{}{}
		defer func() { <-turns }()
		return read(path)
	}
}

// receive is save for a file that is read into memory.
func (s *server) receive(f *SentFile, limit int64, about any, read func(path string) error) error {
	return s.save(f, limit, about, inTurn(fileTurns, read))
}

// save keeps the file for as long as use runs. about says what the limit is for, or is the option that sets it.
func (s *server) save(f *SentFile, limit int64, about any, use func(path string) error) error {
	tooLarge := fault.Errorf(fault.Limit, "the file is over the limit of %s (%v)", humanize.Bytes(uint64(limit)), about)
	switch {
	case f.request.DeclaredBytes() > limit:
		return tooLarge
	case strings.HasPrefix(f.request.Header("Content-Type"), "multipart/"):
		return fault.Errorf(fault.Invalid, "send the file itself as the body, not a form: with curl, use --data-binary @FILE")
	}
	return s.withFile(f.Filename, io.LimitReader(f.request.BodyReader(), limit+1), func(path string, size int64) error {
		if size > limit {
			return tooLarge
		}
		return use(path)
	})
}

// withFile saves a sender's file for as long as use runs. Errors name it as its sender did.
func (s *server) withFile(name string, content io.Reader, use func(path string, size int64) error) error {
	if len(name) > 255 || strings.HasPrefix(name, ".") || strings.ContainsAny(name, "/\\\x00") {
		return fault.Errorf(fault.Invalid, "filename must be a file's name, such as sales.csv, with no folder")
	}
	folder, err := os.MkdirTemp(s.workspace.TempDir(), "upload")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	file, err := os.Create(filepath.Join(folder, name))
	if err != nil {
		return err
	}
	size, err := io.Copy(file, content)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := use(file.Name(), size); err != nil {
		failure := fault.Flatten(err)
		failure.Message = strings.ReplaceAll(failure.Message, folder+"/", "")
		return failure.Err()
	}
	return nil
}

// uploadRequest has the flags of assay load.
type uploadRequest struct {
	SentFile
	Catalog string `query:"catalog"`
	Schema  string `query:"schema"`
	Table   string `query:"table"`
	tables.Options

	HoldIfReplacing bool `query:"hold_if_replacing" doc:"If it would replace a table, load nothing and reply with held"`
}

func (s *server) upload(ctx context.Context, in *uploadRequest) (*web.Body[*service.LoadReport], error) {
	options := engine.LoadOptions{Catalog: in.Catalog, Schema: in.Schema, Table: in.Table, Options: in.Options}
	options.Encoding = in.SentFile.Encoding
	options.MaxUnpacked = s.maxUpload
	options.HoldIfReplacing = in.HoldIfReplacing
	var report *engine.LoadReport
	// Loads take turns of their own, in a child process.
	err := s.save(&in.SentFile, s.maxUpload, fault.Option("max-upload"), func(path string) (err error) {
		if report, err = s.workspace.Load(ctx, []string{path}, options); err != nil {
			return err
		}
		folder := filepath.Dir(path) + "/"
		for i, table := range report.Tables {
			report.Tables[i].Source = strings.TrimPrefix(table.Source, folder)
		}
		for i, skipped := range report.Skipped {
			report.Skipped[i].Source = strings.TrimPrefix(skipped.Source, folder)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return web.Reply(s.service.WithDependents(ctx, report))
}
