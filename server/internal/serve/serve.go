// Package serve puts the web page, assay's own API and Genie's on one address, behind one guard.
package serve

import (
	"cmp"
	"context"
	"errors"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/recover"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/engine/state/accounts"
	"github.com/assay-eval/assay/server/internal/api"
	"github.com/assay-eval/assay/server/internal/genie"
	"github.com/assay-eval/assay/server/internal/page"
	"github.com/assay-eval/assay/server/internal/service"
	"github.com/assay-eval/assay/server/internal/web"
)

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

// Serve answers requests until ctx ends. Runs in progress are then paused.
// A request's context lasts as long as ctx, so work can go on under it once the reply is sent.
func Serve(ctx context.Context, workspace *engine.Workspace, listener net.Listener, options Options) error {
	if err := accounts.AnchorShared(ctx, workspace); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	options = options.WithDefaults()
	s := &service.Service{Workspace: workspace, Model: options.Model, MaxAsking: options.MaxAsking}
	var tidying sync.WaitGroup
	defer tidying.Wait()
	defer s.Wait()
	defer stop()
	tidying.Go(func() { service.KeepTidy(ctx, workspace) })

	app := fiber.New(fiber.Config{
		Immutable:         true, // else a request's strings are reused once its handler returns
		StreamRequestBody: true, // so that nothing is read before its sender is known, and an upload goes to disk
		ReadBufferSize:    16 << 10, ReadTimeout: time.Minute, DisablePreParseMultipartForm: true,
		DisableStartupMessage: true, ErrorHandler: sendError, JSONEncoder: export.JSON,
	})
	app.Use(recover.New(recover.Config{EnableStackTrace: true}), guard(ctx, workspace, IsLoopback(listener)))
	page.Register(app)
	api.Register(app, s, options.MaxUpload)
	genie.Register(app, s)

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

func sendError(c *fiber.Ctx, err error) error {
	envelope := web.Refuse(c, err)
	if strings.HasPrefix(c.Path(), genie.DatabricksPrefix) {
		return c.JSON(genie.ErrorOf(envelope))
	}
	return c.JSON(envelope)
}
