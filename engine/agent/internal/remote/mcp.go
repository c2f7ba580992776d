package remote

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/assay-eval/assay/engine"
	"github.com/assay-eval/assay/engine/agent/internal/spec"
)

// tool is a tool of an MCP server. Each question has a session of its own, so a run can go on in another process.
type tool struct {
	// open returns the way to the server, and a function that ends it and adds to an error what is known of the cause.
	open      func(ctx context.Context, record func(spec.Step)) (mcp.Transport, func(error) error, error)
	name      string
	arguments spec.Template
	reader    reader
}

func (t tool) Answer(ctx context.Context, prompt spec.Prompt) (spec.Answer, error) {
	transport, end, err := t.open(ctx, prompt.Record)
	var answer spec.Answer
	if err == nil {
		answer, err = t.call(ctx, transport, prompt)
		err = end(err)
	}
	if err != nil {
		return answer, down("%s", t.reader.secrets.excerpt([]byte(err.Error())))
	}
	return answer, nil
}

func (t tool) call(ctx context.Context, transport mcp.Transport, prompt spec.Prompt) (spec.Answer, error) {
	// With no capabilities, the server cannot ask for this machine's folders or model.
	options := &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}}
	client := mcp.NewClient(&mcp.Implementation{Name: "assay", Version: engine.Version()}, options)
	session, err := client.Connect(ctx, transport, nil)
	if err != nil {
		return spec.Answer{}, err
	}
	defer session.Close()
	template, err := t.template(ctx, session)
	if err != nil {
		return spec.Answer{}, err
	}
	r := requestOf(prompt)
	r.noteLostTurns(template, prompt.Record)
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: t.name, Arguments: r.fill(template)})
	if err != nil {
		return spec.Answer{}, err
	}
	prompt.Record(spec.Step{Kind: "request", Input: "tools/call " + t.name})
	return r.withSession(t.read(result, prompt), template), nil
}

// template returns the connection's own arguments, or else works them out from the tool's schema.
func (t tool) template(ctx context.Context, session *mcp.ClientSession) (spec.Template, error) {
	var names []string
	for listed, err := range session.Tools(ctx, nil) {
		switch {
		case err != nil:
			return nil, err
		case listed.Name == t.name && len(t.arguments) > 0:
			return t.arguments, nil
		case listed.Name == t.name:
			return argumentsOf(listed)
		}
		names = append(names, listed.Name)
	}
	return nil, fmt.Errorf("its server has no tool %s: set mcp_tool to one of %s", t.name, strings.Join(names, ", "))
}

// argumentsOf gives the question to the parameter of that name, or else to the only one that it can be for.
func argumentsOf(listed *mcp.Tool) (spec.Template, error) {
	var schema struct {
		Properties map[string]any
		Required   []string
	}
	encoded, _ := json.Marshal(listed.InputSchema) // it came from JSON
	_ = json.Unmarshal(encoded, &schema)           // one of another form has no parameter for the question
	template := spec.Template{}
	for _, name := range []string{"question", "messages", "history", "thread", "session", "dialect", "as_of"} {
		if schema.Properties[name] != nil {
			template[name] = "{{" + name + "}}"
		}
	}
	isFilled := func(name string) bool { return template[name] != nil }
	open := slices.DeleteFunc(schema.Required, isFilled)
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(schema.Properties)), isFilled)
	hasQuestion := template.Uses("question", "messages")
	if !hasQuestion && len(open) == 0 {
		open = others
	}
	switch {
	case hasQuestion && len(open) == 0:
	case !hasQuestion && len(open) == 1:
		template[open[0]] = "{{question}}"
	default:
		return nil, fmt.Errorf("assay cannot tell what to give the parameters of %s (%s): write them in the connection's request",
			listed.Name, strings.Join(open, ", "))
	}
	return template, nil
}

func (t tool) read(result *mcp.CallToolResult, prompt spec.Prompt) spec.Answer {
	var texts []string
	for _, content := range result.Content {
		if part, isText := content.(*mcp.TextContent); isText {
			texts = append(texts, part.Text)
		}
	}
	text := strings.Join(texts, "\n")
	body := documentOf(result, text)
	var own struct{ SQL, Answer, Rows, Error json.RawMessage }
	_ = json.Unmarshal(body, &own) // what is no object has none of them
	switch {
	case result.IsError:
		return unusable("the tool failed: " + t.reader.secrets.excerpt([]byte(text)))
	case len(t.reader.paths) > 0 || own.SQL != nil || own.Answer != nil || own.Rows != nil || own.Error != nil:
		return t.reader.read(body, prompt)
	case json.Valid([]byte(text)) && strings.ContainsAny(text, "{["), strings.TrimSpace(text) == "":
		return t.reader.read([]byte(cmp.Or(text, string(body))), prompt) // not words, so it must be of assay's form
	}
	return withQueryOfWords(spec.Answer{Status: spec.Answered, Text: t.reader.secrets.Replace(text)}, prompt)
}

// documentOf returns a result's JSON. Where its text says the same, that is taken, as it has all the digits of a long number.
func documentOf(result *mcp.CallToolResult, text string) []byte {
	var fromText any
	repeats := json.Unmarshal([]byte(text), &fromText) == nil && reflect.DeepEqual(fromText, result.StructuredContent)
	if result.StructuredContent == nil || repeats {
		return []byte(text)
	}
	encoded, _ := json.Marshal(result.StructuredContent) // it came from JSON
	return encoded
}
