// Package remote asks other people's agents: a command, an HTTP endpoint, a chat model, an MCP tool or a Genie space.
package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/assay-eval/assay/engine/agent/internal/spec"
	"github.com/assay-eval/assay/engine/fault"
)

const maxReply = 32_000_000

var errTooLong = errors.New("the agent's reply is over the limit of 32 MB")

// New checks what can be checked without asking anything.
func New(c spec.Connection) (spec.Agent, error) {
	for _, name := range slices.Concat(c.Secrets(), c.Env) {
		if strings.TrimSpace(os.Getenv(name)) == "" {
			return nil, fault.Errorf(fault.Unavailable,
				"the environment variable %s is not set: export it, as the agent needs it", name)
		}
	}
	hidden := secretsOf(c)
	replies := reader{c.Reply, hidden}
	switch {
	case c.Kind() == spec.Genie:
		return newSpace(c, hidden)
	case c.Kind() == spec.Command && c.MCPTool != "":
		return tool{command{c, hidden}.openMCP, c.MCPTool, c.Request, replies}, findProgram(c)
	case c.Kind() == spec.Command:
		return plain{command{c, hidden}.exchange, c.Request, replies}, findProgram(c)
	case c.OpenAIModel != "":
		return newChatModel(c, hidden)
	case c.MCPTool != "":
		return tool{endpoint{newClient(c, hidden), c.URL}.openMCP, c.MCPTool, c.Request, replies}, nil
	}
	return plain{endpoint{newClient(c, hidden), c.URL}.exchange, c.Request, replies}, nil
}

// plain is an agent that takes a request and gives a reply, both in JSON.
type plain struct {
	exchange func(ctx context.Context, request []byte, record func(spec.Step)) ([]byte, error)
	template spec.Template
	reader   reader
}

func (p plain) Answer(ctx context.Context, prompt spec.Prompt) (spec.Answer, error) {
	r := requestOf(prompt)
	var sent any = r
	if len(p.template) > 0 {
		sent = r.fill(p.template)
		r.noteLostTurns(p.template, prompt.Record)
	}
	encoded, err := json.Marshal(sent)
	if err != nil {
		return spec.Answer{}, err
	}
	return p.ask(ctx, prompt, r, append(encoded, '\n'), p.reader.read)
}

// ask sends a request in some form, and has read make an answer of the reply.
func (p plain) ask(
	ctx context.Context, prompt spec.Prompt, r request, encoded []byte, read func([]byte, spec.Prompt) spec.Answer,
) (spec.Answer, error) {
	body, err := p.exchange(ctx, encoded, prompt.Record)
	if errors.Is(err, errTooLong) {
		return unusable(err.Error()), nil
	}
	if err != nil {
		return spec.Answer{}, err
	}
	return r.withSession(read(body, prompt), p.template), nil
}

func down(format string, args ...any) error {
	return fault.Errorf(fault.Unavailable, "the agent did not answer: %s", fmt.Sprintf(format, args...))
}
