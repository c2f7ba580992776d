package api

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humafiber"
	"github.com/gofiber/fiber/v2"

	"github.com/assay-eval/assay/engine/fault"
	"github.com/assay-eval/assay/server/internal/chat"
	"github.com/assay-eval/assay/server/internal/rights"
)

type router struct {
	api    huma.API
	prefix string
}

// route registers "METHOD /path". There is no way to do so without a rule, which is checked before the request is read.
func route[In, Out any](
	r router, rule rights.Rule, pattern, id, summary string,
	handle func(context.Context, *In) (*Out, error), options ...func(*huma.Operation),
) {
	method, path, _ := strings.Cut(pattern, " ")
	operation := huma.Operation{
		Method: method, Path: r.prefix + path, OperationID: id, Summary: summary, Description: "For " + rule.Who + ".",
		MaxBodyBytes: maxBody,
		Security:     []map[string][]string{{"token": {}}, {"cookie": {}}},
		Middlewares:  huma.Middlewares{authorize(rule)},
	}
	for _, option := range options {
		option(&operation)
	}
	huma.Register(r.api, operation, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, Envelope(err)
		}
		return out, nil
	})
	if r.prefix == geniePrefix {
		describeGenieErrors(r.api, &operation)
	}
}

func authorize(rule rights.Rule) func(huma.Context, func(huma.Context)) {
	return func(raw huma.Context, next func(huma.Context)) {
		r := request{raw}
		ctx := raw.Context()
		target, err := targetOf(r)
		if err == nil {
			err = rights.Of(ctx).Check(ctx, rule, target)
		}
		body := raw.Operation().RequestBody
		takesFile := body != nil && body.Content[fileType] != nil
		if err == nil && !takesFile && r.declaredBytes() > maxBody {
			err = fiber.ErrRequestEntityTooLarge // without waiting for it; a file has its own limit
		}
		if err != nil {
			_ = sendError(humafiber.UnwrapV2(raw), err) // an envelope always encodes
			return
		}
		next(r)
	}
}

// targetOf reads what a request is about from its path, in which each kind of thing has one name.
func targetOf(r request) (rights.Target, error) {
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

func accepted(operation *huma.Operation) { operation.DefaultStatus = http.StatusAccepted }
func created(operation *huma.Operation)  { operation.DefaultStatus = http.StatusCreated }

// body is a request or a reply that is only JSON.
type body[T any] struct{ Body T }

func reply[T any](value T, err error) (*body[T], error) { return &body[T]{value}, err }

// nothing is a request with no fields, or a reply of 204.
type nothing = struct{}

// Paging picks a page of a list.
type Paging struct {
	Limit  int `query:"limit" minimum:"1" maximum:"1000" default:"100"`
	Offset int `query:"offset" minimum:"0" maximum:"1000000000"`
}

func (p Paging) page() chat.Page { return chat.Page(p) }

func pageOf[T any](all []T, p Paging) []T {
	return all[min(p.Offset, len(all)):min(p.Offset+p.Limit, len(all))]
}
