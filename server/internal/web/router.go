// Package web is what assay's own HTTP API and Genie's share: routes that name their rule, paths, pages and errors.
package web

import (
	"context"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humafiber"
	"github.com/gofiber/fiber/v2"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/engine/state"
	"github.com/assay-eval/assay/server/internal/rights"
)

// Router takes the routes of one API.
type Router struct {
	API        huma.API
	Prefix     string
	Registered func(huma.API, *huma.Operation) // if set, is told each route
}

// Route registers "METHOD /path". There is no way to do so without a rule, which is checked before the request is read.
func Route[In, Out any](
	r Router, rule rights.Rule, pattern, id, summary string,
	handle func(context.Context, *In) (*Out, error), options ...func(*huma.Operation),
) {
	method, path, _ := strings.Cut(pattern, " ")
	operation := huma.Operation{
		Method: method, Path: r.Prefix + path, OperationID: id, Summary: summary, Description: "For " + rule.Who + ".",
		MaxBodyBytes: MaxBody,
		Security:     []map[string][]string{{"token": {}}, {"cookie": {}}},
		Middlewares:  huma.Middlewares{authorize(rule)},
	}
	for _, option := range options {
		option(&operation)
	}
	huma.Register(r.API, operation, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, Envelope(err)
		}
		return out, nil
	})
	if r.Registered != nil {
		r.Registered(r.API, &operation)
	}
}

func authorize(rule rights.Rule) func(huma.Context, func(huma.Context)) {
	return func(raw huma.Context, next func(huma.Context)) {
		r := Request{raw}
		ctx := raw.Context()
		target, err := targetOf(r)
		if err == nil {
			err = rights.Of(ctx).Check(ctx, rule, target)
		}
		sent := raw.Operation().RequestBody
		takesFile := sent != nil && sent.Content[FileType] != nil
		if err == nil && !takesFile && r.DeclaredBytes() > MaxBody {
			err = fiber.ErrRequestEntityTooLarge // without waiting for it; a file has its own limit
		}
		if err != nil {
			c := humafiber.UnwrapV2(raw)
			_ = c.App().ErrorHandler(c, err) // an envelope always encodes
			return
		}
		next(r)
	}
}

// targetOf reads what a request is about from its path, in which each kind of thing has one name.
func targetOf(r Request) (rights.Target, error) {
	t := rights.Target{User: r.Param("user"), Agent: r.Param("agent")}
	for name, id := range map[string]*int64{"conversation": &t.Conversation, "message": &t.Message, "run": &t.Run} {
		text := r.Param(name)
		if text == "" {
			continue
		}
		number, err := strconv.ParseInt(text, 10, 64)
		if err != nil || number < 1 {
			return t, fault.Errorf(fault.NotFound, "there is no %s %.40q: their ids are numbers from 1", name, text)
		}
		*id = number
	}
	return t, nil
}

// FileType is that of a body which is a file.
const FileType = "application/octet-stream"

// Body is a request or a reply that is only JSON.
type Body[T any] struct{ Body T }

// Reply makes a handler's result of a call's.
func Reply[T any](value T, err error) (*Body[T], error) { return &Body[T]{value}, err }

// Nothing is a request with no fields, or a reply of 204.
type Nothing = struct{}

// Paging picks a page of a list.
type Paging struct {
	Limit  int `query:"limit" minimum:"1" maximum:"1000" default:"100"`
	Offset int `query:"offset" minimum:"0" maximum:"1000000000"`
}

// Page returns it as the state takes it.
func (p Paging) Page() state.Page { return state.Page(p) }

// PageOf picks the page of a whole list.
func PageOf[T any](all []T, p Paging) []T {
	return all[min(p.Offset, len(all)):min(p.Offset+p.Limit, len(all))]
}
