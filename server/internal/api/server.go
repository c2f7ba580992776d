// Package api is assay's HTTP API.
package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humafiber"
	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/recover"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/server/internal/assistant"
	"github.com/assay-eval/assay/server/internal/page"
	"github.com/assay-eval/assay/server/internal/service"
)

// maxBody leaves room for a benchmark of the most questions allowed.
const maxBody = 64_000_000

// Options are a server's own settings and limits. A zero field takes its default.
type Options struct {
	Model     string // for the built-in agent, and for runs that name none
	MaxAsking int    // questions and runs that one user may have under way
	MaxUpload int64  // bytes of a data file
}

// WithDefaults returns the options with every zero limit filled in.
func (o Options) WithDefaults() Options {
	return Options{o.Model, cmp.Or(o.MaxAsking, 20), cmp.Or(o.MaxUpload, 2e9)}
}

type server struct {
	Options
	workspace *engine.Workspace
	service   *service.Service
	assistant assistant.Assistant
	runs      sync.WaitGroup
}

// Serve answers requests until ctx ends. Runs in progress are then paused.
// A request's context lasts as long as ctx, so work can go on under it once the reply is sent.
func Serve(ctx context.Context, workspace *engine.Workspace, listener net.Listener, options Options) error {
	if err := accounts.AnchorShared(ctx, workspace); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	s := &server{Options: options.WithDefaults(), workspace: workspace}
	s.service = &service.Service{Workspace: workspace, Model: s.Model, MaxAsking: s.MaxAsking}
	s.assistant = assistant.Assistant{Service: s.service}
	defer s.runs.Wait()
	defer s.service.Wait()
	defer stop()
	s.runs.Go(func() { state.KeepTidy(ctx, workspace) })

	app := fiber.New(fiber.Config{
		Immutable:         true, // else a request's strings are reused once its handler returns
		StreamRequestBody: true, // so that nothing is read before its sender is known, and an upload goes to disk
		ReadBufferSize:    16 << 10, ReadTimeout: time.Minute, DisablePreParseMultipartForm: true,
		DisableStartupMessage: true, ErrorHandler: sendError, JSONEncoder: marshal,
	})
	app.Use(recover.New(recover.Config{EnableStackTrace: true}), s.guard(ctx, IsLoopback(listener)))
	page.Register(app)
	app.Head(healthPath, func(*fiber.Ctx) error { return nil }) // some monitors ask so
	s.routes(router{humafiber.NewV2(app, config("assay", nativePrefix)), nativePrefix})
	s.genieRoutes(router{humafiber.NewV2(app, genieConfig()), geniePrefix})

	served := make(chan error, 1)
	go func() { served <- app.Listener(listener) }()
	select {
	case err := <-served:
		return err
	case <-ctx.Done():
		err := app.ShutdownWithTimeout(5 * time.Second)
		_ = listener.Close() // in case Fiber had not started on it
		if errors.Is(err, context.DeadlineExceeded) {
			return nil // a slow download is cut, which its Content-Length shows
		}
		return err
	}
}

func config(title, prefix string) huma.Config {
	config := huma.DefaultConfig(title, "1")
	config.OpenAPIPath = prefix + "/openapi"
	// The docs page loads scripts from the internet, and the hook adds a $schema field to every reply.
	config.DocsPath = ""
	config.SchemasPath = ""
	config.CreateHooks = nil
	format := huma.Format{Marshal: WriteJSON, Unmarshal: huma.DefaultJSONFormat.Unmarshal}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token":  {Type: "http", Scheme: "bearer"},
		"cookie": {Type: "apiKey", In: "cookie", Name: cookieName},
	}
	describeSettings(config.OpenAPI)
	return config
}

// WriteJSON writes a value as a line that is safe to show in a terminal.
func WriteJSON(out io.Writer, value any) error {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := out.Write(export.Escape(line.Bytes()))
	return err
}

// marshal is WriteJSON for what does not go through huma.
func marshal(value any) ([]byte, error) {
	text, err := json.Marshal(value)
	return export.Escape(text), err
}
