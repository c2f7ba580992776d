package web

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humafiber"

	"github.com/assay-eval/assay/engine/fault"
)

type humaContext = huma.Context

// Request mends what huma's adapter for Fiber reads wrongly.
type Request struct{ humaContext }

func (r Request) Unwrap() huma.Context { return r.humaContext }

// Param decodes a part of the path, which Fiber leaves as it came.
func (r Request) Param(name string) string {
	text := r.humaContext.Param(name)
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// Query also takes a list as text=a&text=b, of which huma would read only the first.
func (r Request) Query(name string) string {
	for _, p := range r.Operation().Parameters {
		if p.Name == name && p.Schema.Type == huma.TypeArray {
			return string(bytes.Join(humafiber.UnwrapV2(r).Context().QueryArgs().PeekMulti(name), []byte(",")))
		}
	}
	return r.humaContext.Query(name)
}

// DeclaredBytes is negative for a body that comes in chunks.
func (r Request) DeclaredBytes() int64 {
	return int64(humafiber.UnwrapV2(r).Request().Header.ContentLength())
}

func (r Request) BodyReader() io.Reader {
	if stream := r.humaContext.BodyReader(); stream != nil {
		return &patientReader{r, stream, r.DeclaredBytes()}
	}
	return http.NoBody
}

var errNotWhole = fault.Errorf(fault.Invalid, "the body did not arrive whole")

// patientReader gives a slow sender a minute for each part of a body, however long the whole takes.
type patientReader struct {
	request Request
	stream  io.Reader
	missing int64
}

func (a *patientReader) Read(into []byte) (int, error) {
	_ = a.request.SetReadDeadline(time.Now().Add(time.Minute)) // a closed connection fails the read too
	n, err := a.stream.Read(into)
	a.missing -= int64(n)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		err = fmt.Errorf("%w: %w", errNotWhole, err)
	case err != nil && a.missing > 0: // fasthttp ends a body that was cut as if it were whole
		err = errNotWhole
	}
	return n, err
}

// AgentPath names an agent.
type AgentPath struct {
	Agent string `path:"agent"`
}

// RunPath names a run.
type RunPath struct {
	Run int64 `path:"run" minimum:"1"`
}

// ResultPath names a result of a run.
type ResultPath struct {
	RunPath
	Number int `path:"number" minimum:"1"`
}

// ConversationPath names a conversation.
type ConversationPath struct {
	Conversation int64 `path:"conversation" minimum:"1"`
}

// MessagePath names a message.
type MessagePath struct {
	Message int64 `path:"message" minimum:"1"`
}
