package api

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humafiber"
	"github.com/gofiber/fiber/v2"

	"github.com/assay-eval/assay/engine/agent"
	"github.com/assay-eval/assay/engine/export"
	"github.com/assay-eval/assay/server/internal/chat"
	"github.com/assay-eval/assay/server/internal/web"
)

const eventStream = "text/event-stream"

// asEvents describes a route that replies with some events, or a failure.
func asEvents(events string) func(*huma.Operation) {
	return func(operation *huma.Operation) {
		operation.Responses = map[string]*huma.Response{"200": {
			Description: events + ", or a failure event with an error envelope",
			Content:     map[string]*huma.MediaType{eventStream: {}},
		}}
	}
}

// stream replies with what write sends.
func stream(write func(out *bufio.Writer) error) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(request huma.Context) {
		c := humafiber.UnwrapV2(request)
		c.Set(fiber.HeaderContentType, eventStream)
		c.Set("X-Accel-Buffering", "no")
		c.Context().SetBodyStreamWriter(func(out *bufio.Writer) { writeEvents(out, write) })
	}}
}

// send writes an event, and reports whether the client is still there.
func send(out *bufio.Writer, event string, data any) bool {
	text, _ := export.JSON(data) // it holds only what JSON can
	_, _ = fmt.Fprintf(out, "event: %s\ndata: %s\n\n", event, text)
	return out.Flush() == nil
}

func (s *server) followMessage(ctx context.Context, in *struct {
	web.MessagePath
	After int `header:"Last-Event-ID" minimum:"0" doc:"The steps that were received already"`
}) (*huma.StreamResponse, error) {
	return stream(func(out *bufio.Writer) error { return s.sendEvents(ctx, out, in.Message, in.After) }), nil
}

// sendEvents reads the store rather than listen to the asker, so it can follow another process's work too.
func (s *server) sendEvents(ctx context.Context, out *bufio.Writer, id int64, sent int) error {
	const pause, pausesToPing = 150 * time.Millisecond, 20
	for round := 0; ; round++ {
		m, err := chat.Get(ctx, s.workspace, id)
		if err != nil {
			return err
		}
		for sent < len(m.Steps) {
			sent++
			_, _ = fmt.Fprintf(out, "id: %d\n", sent)
			send(out, "step", m.Steps[sent-1])
		}
		if m.Status != agent.Asking {
			send(out, "message", m)
			return nil
		}
		if round%pausesToPing == 0 {
			_, _ = out.WriteString(": working\n\n") // only a write shows that the client has left
		}
		if err := cmp.Or(out.Flush(), ctx.Err()); err != nil {
			return err
		}
		time.Sleep(pause)
	}
}

// writeEvents ends with a failure event after an error, or a panic, which in fasthttp's goroutine would end the server.
func writeEvents(out *bufio.Writer, write func(*bufio.Writer) error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("a stream of events panicked", "cause", cause, "stack", string(debug.Stack()))
			send(out, "failure", web.Envelope(fmt.Errorf("%v", cause)))
		}
	}()
	if err := write(out); err != nil {
		send(out, "failure", web.Envelope(err))
	}
}
