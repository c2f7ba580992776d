package api

import (
	"bufio"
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

func asEvents(operation *huma.Operation) {
	operation.Responses = map[string]*huma.Response{"200": {
		Description: "A step event for each step, then a message event with the whole message, " +
			"or a failure event with an error envelope",
		Content: map[string]*huma.MediaType{eventStream: {}},
	}}
}

func (s *server) followMessage(ctx context.Context, in *struct {
	web.MessagePath
	After int `header:"Last-Event-ID" minimum:"0" doc:"The steps that were received already"`
}) (*huma.StreamResponse, error) {
	return &huma.StreamResponse{Body: func(request huma.Context) {
		c := humafiber.UnwrapV2(request)
		c.Set(fiber.HeaderContentType, eventStream)
		c.Set("X-Accel-Buffering", "no")
		c.Context().SetBodyStreamWriter(func(out *bufio.Writer) { s.sendEvents(ctx, out, in.Message, in.After) })
	}}, nil
}

// sendEvents reads the store rather than listen to the asker, so it can follow another process's work too.
func (s *server) sendEvents(ctx context.Context, out *bufio.Writer, id int64, sent int) {
	const pause, pausesToPing = 150 * time.Millisecond, 20
	send := func(event string, data any) {
		text, _ := export.JSON(data) // it was stored as JSON
		_, _ = fmt.Fprintf(out, "event: %s\nid: %d\ndata: %s\n\n", event, sent, text)
	}
	defer reportPanic(send)
	for round := 0; ; round++ {
		m, err := chat.Get(ctx, s.workspace, id)
		if err != nil {
			send("failure", web.Envelope(err))
			return
		}
		for sent < len(m.Steps) {
			sent++
			send("step", m.Steps[sent-1])
		}
		if m.Status != agent.Asking {
			send("message", m)
			return
		}
		if round%pausesToPing == 0 {
			_, _ = out.WriteString(": working\n\n") // only a write shows that the client has left
		}
		if out.Flush() != nil {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

// reportPanic is deferred by the writer of a stream: fasthttp runs it in a goroutine where a panic would end the server.
func reportPanic(send func(event string, data any)) {
	if cause := recover(); cause != nil {
		slog.Error("a stream of events panicked", "cause", cause, "stack", string(debug.Stack()))
		send("failure", web.Envelope(fmt.Errorf("%v", cause)))
	}
}
